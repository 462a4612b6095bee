import type { NoteSchema } from "@gitbeaker/core";
import { HOUR_MS } from "@homeward/base";
import type { Channel, ChannelContext } from "../channel-context.ts";
import { createChatChannel } from "../chat/chat-channel.ts";
import type { ChannelHost, Platform } from "../chat/platform.ts";
import type { Message } from "../core/message.ts";
import type { FindResult, OutgoingPart, SendResult, SentQuery } from "../core/transport.ts";
import { connectGitLab, GitLabError } from "./api.ts";
import type { GitLabConfig } from "./config.ts";
import { gitlabDialect } from "./dialect.ts";
import { type GitLabAddress, readMention } from "./mentions.ts";
import { readSince } from "./read-since.ts";
import { firstStartOf } from "./start-store.ts";

/** Our clock and GitLab's may differ, so a look back in time goes this much further. */
const CLOCK_SKEW_MS = HOUR_MS;

export function createGitLabChannel(config: GitLabConfig, context: ChannelContext): Channel {
  return createChatChannel(config, context, (host) => createGitLab(config, context, host));
}

function createGitLab(config: GitLabConfig, context: ChannelContext, host: ChannelHost): Platform {
  const api = connectGitLab(config, context);
  let username: string | undefined;
  /** To-dos that we did not take stay on the list, and their notes need not be read again. */
  let alreadyRead = new Map<number, Message | undefined>();

  async function whoAmI(): Promise<string> {
    username ??= (await api.users.showCurrentUser()).username;
    return username;
  }

  /** Marks done only the to-dos whose messages are stored. The rest of the list is the user's. */
  async function collect({ signal }: { signal: AbortSignal }): Promise<void> {
    const me = await whoAmI();
    // An account's backlog of old mentions must not be answered in public all at once.
    const todos = await readSince(firstStartOf(context) - CLOCK_SKEW_MS, (paging) =>
      api.todos.all({ state: "pending", ...paging }),
    );
    const read = new Map<number, Message | undefined>();
    for (const todo of todos.toSorted((a, b) => a.id - b.id)) {
      signal.throwIfAborted();
      const message = alreadyRead.has(todo.id)
        ? alreadyRead.get(todo.id)
        : await readMention(api, todo, me);
      if (message && host.receive(message)) await api.todos.done({ todoId: todo.id });
      else read.set(todo.id, message);
    }
    alreadyRead = read;
  }

  async function send({ address, text }: OutgoingPart): Promise<SendResult> {
    const { projectId, type, iid, internal }: GitLabAddress = JSON.parse(address);
    try {
      await api.notes[type].create(projectId, iid, text, { internal });
      return { outcome: "sent" };
    } catch (error) {
      if (!(error instanceof GitLabError)) throw error;
      return { outcome: error.outcome, reason: error.message, retryAfterMs: error.retryAfterMs };
    }
  }

  async function findSent({ address, marker, sentAt }: SentQuery): Promise<FindResult> {
    const { projectId, type, iid }: GitLabAddress = JSON.parse(address);
    const me = await whoAmI();
    const notes = await readSince<NoteSchema>(sentAt - CLOCK_SKEW_MS, (paging) =>
      api.notes[type].all(projectId, iid, { orderBy: "created_at", sort: "desc", ...paging }),
    );
    const found = notes.some((note) => note.author.username === me && note.body.includes(marker));
    return { outcome: found ? "found" : "absent" };
  }

  return {
    isPublic: true,
    dialect: gitlabDialect,
    polling: { intervalMs: config.pollInterval, collect },
    send,
    findSent,
    account: () => username,
    // Without the mention we would not hear it, and GitLab would run /approve as its own command.
    commandPrefix: () => (username ? `@${username} ` : ""),
  };
}
