import escapeRegExp from "escape-string-regexp";
import { z } from "zod";
import { isMarked } from "../../../chat/outbox/dialect.ts";
import { type Answer, isOutOfReach } from "../../../pulls/forge/answer.ts";
import { type Client, projectRoute } from "../client.ts";

const author = z.object({ username: z.string().regex(/^[\w.-]+$/) });
const mentionTodo = z.object({
  action_name: z.enum(["mentioned", "directly_addressed"]),
  target_type: z.enum(["Issue", "MergeRequest"]),
  target_url: z.url(),
  created_at: z.number(),
  project: z.object({ id: z.int() }),
  author,
  target: z.looseObject({
    iid: z.int(),
    description: z.string().nullish(),
    author: author.nullish(),
  }),
});

const noteShape = z.object({
  body: z.string(),
  author,
  internal: z.boolean().nullish(),
  confidential: z.boolean().nullish(),
});

type MentionTodo = z.output<typeof mentionTodo>;

/** Where a reply goes. As JSON it is stored, and names the thread's session too. */
export interface Address {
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

export interface Mention extends Omit<Words, "internal"> {
  /** Not the to-do's id: editing a note can make a second to-do for it. */
  id: string;
  /** Undefined for a mention in the description. */
  noteId: string | undefined;
  url: string;
  atMs: number;
  address: Address;
  /** The issue or merge request, as the to-do has it. */
  target: unknown;
}

export function valueOrThrow<Value>(answer: Answer<Value>): Value {
  if (!answer.ok) throw new Error(answer.message);
  return answer.value;
}

export function notesRoute({ projectId, type, iid }: Omit<Address, "internal">): string {
  return `${projectRoute(projectId)}/${type === "Issue" ? "issues" : "merge_requests"}/${iid}/notes`;
}

function mentionOf(me: string): RegExp {
  return new RegExp(`(?<![\\w@])@${escapeRegExp(me)}(?![\\w/-]|\\.\\w)[,:]?`, "i");
}

export function withoutMention(body: string, me: string): string {
  return body.replace(mentionOf(me), "").trim();
}

/** What is behind a to-do, if that is someone else's mention of `me` by name. */
export async function readMention(
  client: Client,
  item: unknown,
  me: string,
): Promise<Mention | undefined> {
  const todo = mentionTodo.safeParse(item).data;
  if (todo === undefined) return undefined;
  const { project, target, target_type: type, target_url } = todo;
  const place = { projectId: project.id, type, iid: target.iid };
  const noteId = /#note_(\d+)$/.exec(target_url)?.[1];
  const words = noteId
    ? await readNote(client, `${notesRoute(place)}/${noteId}`)
    : readDescription(todo);
  if (words === undefined || words.username === me || isMarked(words.body)) return undefined;
  // A mention of a group that we are in makes the same to-do as one of us.
  if (!mentionOf(me).test(words.body)) return undefined;

  const { body, username, internal } = words;
  return {
    ...{ body, username, noteId, target },
    id: `${project.id}:${type}:${target.iid}:${noteId ?? "description"}`,
    url: new URL(target_url).href,
    atMs: todo.created_at,
    address: { ...place, internal },
  };
}

async function readNote(client: Client, route: string): Promise<Words | undefined> {
  const answer = await client.get(route, noteShape);
  if (!answer.ok && isOutOfReach(answer)) return undefined;
  const { body, author, internal, confidential } = valueOrThrow(answer);
  return { body, username: author.username, internal: internal === true || confidential === true };
}

/** Someone who only edited the description did not write all of it, and cannot vouch for it. */
function readDescription({ target, author: { username } }: MentionTodo): Words | undefined {
  if (target.author?.username !== username) return undefined;
  return { body: target.description ?? "", username, internal: false };
}
