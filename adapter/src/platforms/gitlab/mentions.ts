import escapeRegExp from "escape-string-regexp";
import { z } from "zod";
import { senderKey } from "../../channels/senders.ts";
import { renderPrompt } from "../../channels/untrusted-text.ts";
import { isMarked } from "../../chat/outbox/dialect.ts";
import type { Message } from "../../chat/turns/message.ts";
import { type GitLabApi, GitLabError } from "./api.ts";

const MAX_QUOTED_LENGTH = 60_000;

const author = z.object({ username: z.string().regex(/^[\w.-]+$/) });
const mentionTodo = z.object({
  action_name: z.enum(["mentioned", "directly_addressed"]),
  target_type: z.enum(["Issue", "MergeRequest"]),
  target_url: z.url(),
  created_at: z.string(),
  project: z.object({ id: z.int() }),
  author,
  target: z.object({ iid: z.int(), description: z.string().nullish(), author: author.nullish() }),
});

type MentionTodo = z.output<typeof mentionTodo>;

export interface GitLabAddress {
  projectId: number;
  type: MentionTodo["target_type"];
  iid: number;
  /** An internal note is answered in one, by a session that never writes the others. */
  internal: boolean;
}

interface Words {
  body: string;
  username: string;
  internal: boolean;
}

/** The message behind a to-do, if that is someone else's mention of `me` by name. */
export async function readMention(
  api: GitLabApi,
  item: unknown,
  me: string,
): Promise<Message | undefined> {
  const todo = mentionTodo.safeParse(item).data;
  if (todo === undefined) return undefined;
  const noteId = /#note_(\d+)$/.exec(todo.target_url)?.[1];
  const words = noteId ? await readNote(api, todo, Number(noteId)) : readDescription(todo);
  if (words === undefined || words.username === me || isMarked(words.body)) return undefined;
  // A mention of a group that we are in makes the same to-do as one of us.
  const mention = new RegExp(`(?<![\\w@])@${escapeRegExp(me)}(?![\\w/-]|\\.\\w)[,:]?`, "i");
  if (!mention.test(words.body)) return undefined;

  const { project, target, target_type: type } = todo;
  const address: GitLabAddress = {
    projectId: project.id,
    type,
    iid: target.iid,
    internal: words.internal,
  };
  return {
    // Not the to-do's id: editing a note can make a second to-do for it.
    id: `${project.id}:${type}:${target.iid}:${noteId ?? "description"}`,
    sentAtMs: Date.parse(todo.created_at),
    thread: JSON.stringify(address),
    address: JSON.stringify(address),
    sender: { id: senderKey(words.username), name: words.username },
    prompt: promptFor(todo, words),
    typed: words.body.replace(mention, "").trim(),
  };
}

async function readNote(
  api: GitLabApi,
  todo: MentionTodo,
  noteId: number,
): Promise<Words | undefined> {
  try {
    const note = await api.notes[todo.target_type].show(todo.project.id, todo.target.iid, noteId);
    const internal = note.internal === true || note.confidential === true;
    return { body: note.body, username: note.author.username, internal };
  } catch (error) {
    if (error instanceof GitLabError && (error.status === 404 || error.status === 403))
      return undefined;
    throw error;
  }
}

/** Someone who only edited the description did not write all of it, and cannot vouch for it. */
function readDescription({ target, author: { username } }: MentionTodo): Words | undefined {
  if (target.author?.username !== username) return undefined;
  return { body: target.description ?? "", username, internal: false };
}

function promptFor(todo: MentionTodo, { body, username }: Words): string {
  const subject = todo.target_type === "Issue" ? "issue" : "merge request";
  const omitted = body.length - MAX_QUOTED_LENGTH;
  return renderPrompt(
    [`@${username} mentioned you on a GitLab ${subject}: ${new URL(todo.target_url).href}`],
    [
      { untrusted: body.slice(0, MAX_QUOTED_LENGTH) },
      ...(omitted > 0 ? [`${omitted} more characters are left out. Read them at the link.`] : []),
      "Your final reply is posted there as a note. To post nothing, reply with exactly <no-reply/>.",
    ],
  );
}
