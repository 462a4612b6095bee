import type { NoteSchema } from "@gitbeaker/core";
import type { Channel, ChannelContext } from "../channel-context.ts";
import { createChatChannel } from "../chat/chat-channel.ts";
import type { ChannelHost, Platform } from "../chat/platform.ts";
import type { FindResult, OutgoingPart, SendResult, SentQuery } from "../core/transport.ts";
import { connectGitLab, GitLabError } from "./api.ts";
import type { GitLabConfig } from "./config.ts";
import { gitlabDialect } from "./dialect.ts";
import type { GitLabAddress } from "./mentions.ts";
import { CLOCK_SKEW_MS, readSince } from "./read-since.ts";
import { createTodoReader } from "./todo-reader.ts";

export function createGitLabChannel(config: GitLabConfig, context: ChannelContext): Channel {
  return createChatChannel(config, context, (host) => createGitLab(config, context, host));
}

function createGitLab(config: GitLabConfig, context: ChannelContext, host: ChannelHost): Platform {
  const api = connectGitLab(config, context);
  const readTodos = createTodoReader(api, context, host);
  let username: string | undefined;

  async function whoAmI(): Promise<string> {
    username ??= (await api.users.showCurrentUser()).username;
    return username;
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

  async function findSent({ address, marker, sentAtMs }: SentQuery): Promise<FindResult> {
    const { projectId, type, iid }: GitLabAddress = JSON.parse(address);
    const me = await whoAmI();
    const notes = await readSince<NoteSchema>(sentAtMs - CLOCK_SKEW_MS, (paging) =>
      api.notes[type].all(projectId, iid, { orderBy: "created_at", sort: "desc", ...paging }),
    );
    const found = notes.some((note) => note.author.username === me && note.body.includes(marker));
    return { outcome: found ? "found" : "absent" };
  }

  return {
    isPublic: true,
    dialect: gitlabDialect,
    polling: {
      intervalMs: config.pollInterval,
      collect: async ({ signal }) => readTodos(await whoAmI(), signal),
    },
    send,
    findSent,
    account: () => username,
    // Without the mention we would not hear it, and GitLab would run /approve as its own command.
    commandPrefix: () => username && `@${username} `,
  };
}
