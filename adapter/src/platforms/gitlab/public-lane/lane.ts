import { z } from "zod";
import type { ChannelContext } from "../../../channels/channel.ts";
import { senderKey } from "../../../channels/senders.ts";
import { createChat } from "../../../chat/chat.ts";
import { composePublic } from "../../../pulls/deliver/prompts.ts";
import type { PublicLane } from "../../../pulls/deliver/to-public.ts";
import { type Answer, isOutOfReach } from "../../../pulls/forge/answer.ts";
import { createCommentTransport } from "../../../pulls/forge/comment-transport.ts";
import type { Author, Comment, Subject } from "../../../pulls/forge/observation.ts";
import { timeShape } from "../../../pulls/forge/time.ts";
import type { Inbox } from "../../../pulls/inbox/inbox.ts";
import { everyComment, type Said, wordsOf } from "../../../pulls/kinds/comment.ts";
import type { Client } from "../client.ts";
import type { GitLabConfig } from "../config.ts";
import { GITLAB_WORDS, type GitLab } from "../forge.ts";
import { noteKey, saidIn } from "../notes.ts";
import { idsOf, nodeIdOf, repositoryOf } from "../subjects.ts";
import { type Address, type Mention, valueOrThrow, withoutMention } from "./mentions.ts";
import { createTodoReader } from "./todos.ts";
import { noteComments } from "./transport.ts";

/** REST has no flag for a bot, but names the users of tokens and service accounts so. */
const BOT_NAME = /^(?:(?:project|group)_\d+_bot|service_account_)/;

const targetShape = z.object({
  id: z.int(),
  title: z.string(),
  web_url: z.url(),
  created_at: timeShape,
  author: z.object({ username: z.string() }).nullish(),
});

interface Found {
  subject: Subject;
  said: Said;
}

export function eventKeyOf({ id, noteId }: Mention): string {
  return noteId === undefined ? id : noteKey(noteId);
}

/** Stores each mention as an event, which is answered in a note only if no session follows. */
export function createPublicLane(
  context: ChannelContext,
  config: GitLabConfig,
  inbox: Inbox,
  { client, gitlab }: { client: Client; gitlab: GitLab },
): PublicLane {
  const { cwd, agent, instructions, multiSession, senderPolicy, allowedUsers } = config;
  let me: string | undefined;
  const chat = createChat({
    context,
    settings: {
      ...{ channel: context.name, isPublic: true, commandPrefix: () => me && `@${me} ` },
      ...{ cwd, agent, instructions, multiSession, senderPolicy, allowedUsers },
    },
    ...createCommentTransport(noteComments(client), context.clock),
  });

  /** Read once for all the to-dos of one listing, which it is newer than. */
  const conversations = new Map<string, Said[]>();

  async function conversationOf(subject: Subject): Promise<Said[]> {
    const all =
      conversations.get(subject.nodeId) ??
      saidIn(subject, ifInReach(await gitlab.readNotes(subject)) ?? []);
    conversations.set(subject.nodeId, all);
    return all;
  }

  /** A merge request's note is read as its watch reads it, whichever of the two comes first. */
  async function find(mention: Mention): Promise<Found | undefined> {
    // It is a message if this channel had no private path until its last start.
    if (chat.progress(mention.id) !== undefined) return undefined;
    const target = targetShape.safeParse(mention.target).data;
    if (target === undefined) return undefined;
    const { type, projectId, iid: number } = mention.address;
    const name = { repository: repositoryOf(target.web_url), number };
    if (type === "Issue") {
      const subject: Subject = {
        ...{ ...name, type: "issue", url: target.web_url, title: target.title },
        nodeId: nodeIdOf("issue", { projectId, id: target.id }),
        author: authorNamed(target.author?.username ?? "ghost"),
        createdAtMs: target.created_at,
      };
      return { subject, said: saidBy(authorNamed(mention.username), mention) };
    }
    const [found] = await gitlab.findPulls([name]);
    const subject = found && ifInReach(found);
    if (subject === undefined) return undefined;
    if (mention.noteId === undefined) return { subject, said: saidBy(subject.author, mention) };
    const all = await conversationOf(subject);
    const said = all.find((one) => wordsOf(one).nodeId === eventKeyOf(mention));
    return said && { subject, said };
  }

  const readTodos = createTodoReader(client, context, {
    prepare: find,
    store({ subject, said }: Found): boolean {
      inbox.transaction(() => {
        const subjectId =
          inbox.subjects.withNodeId(subject.nodeId)?.id ?? inbox.subjects.save(subject);
        inbox.events.recordSaid(subjectId, said, { publicLane: "single" });
      });
      return true;
    },
  });

  return {
    chat,
    async read(): Promise<undefined> {
      me = valueOrThrow(await client.user()).username;
      await readTodos(me).finally(() => conversations.clear());
    },
    standing: () => [],
    // One message for each note, so that no prompt mixes internal words with others.
    compose: ({ subject, showTitle, viewer, events }) =>
      events.map((event) => {
        const { content, generation, queuedMs } = event;
        const { author, body, createdAtMs, isInternal } = everyComment(content).at(-1) as Comment;
        const address = JSON.stringify(addressOf(subject, isInternal === true));
        const request = { subject, showTitle, viewer: me ?? viewer, isRepeat: generation > 1 };
        const message = {
          // A replay is a new wish, and must run however old its note is.
          sentAtMs: generation > 1 ? queuedMs : createdAtMs,
          thread: address,
          address,
          sender: { id: senderKey(author.login), name: author.login },
          prompt: composePublic(GITLAB_WORDS, { ...request, said: [content] }),
          typed: withoutMention(body, request.viewer),
        };
        return { events: [event], message };
      }),
  };
}

function ifInReach<Value>(answer: Answer<Value>): Value | undefined {
  return !answer.ok && isOutOfReach(answer) ? undefined : valueOrThrow(answer);
}

function authorNamed(login: string): Author {
  return { login, isBot: BOT_NAME.test(login) };
}

function saidBy(author: Author, mention: Mention): Said {
  const { noteId, body, url, atMs: createdAtMs, address } = mention;
  const ids = { nodeId: eventKeyOf(mention), databaseId: noteId ? `note_${noteId}` : "" };
  const comment = { ...ids, author, body, url, createdAtMs, isInternal: address.internal };
  return { kind: noteId ? "comment" : "opened", comment };
}

function addressOf(subject: Subject, internal: boolean): Address {
  const type = subject.type === "pull" ? "MergeRequest" : "Issue";
  return { projectId: idsOf(subject).projectId, type, iid: subject.number, internal };
}
