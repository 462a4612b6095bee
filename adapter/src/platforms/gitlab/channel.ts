import type { NoteSchema } from "@gitbeaker/core";
import type { Channel, ChannelContext } from "../../channels/channel.ts";
import { createChatChannel } from "../../chat/chat-channel.ts";
import { type Dialect, markdownDialect } from "../../chat/outbox/dialect.ts";
import type {
  FindResult,
  OutgoingPart,
  SendResult,
  SentQuery,
} from "../../chat/outbox/transport.ts";
import type { ChannelHost, Platform } from "../../chat/platform.ts";
import { CLOCK_SKEW_MS, connectGitLab, GitLabError, readSince } from "./api.ts";
import type { GitLabConfig } from "./config.ts";
import type { GitLabAddress } from "./mentions.ts";
import { createTodoReader } from "./todos.ts";

const MAX_NOTE_LENGTH = 1_000_000;
/** GitLab runs a line such as `/merge` as the note's author. A space before it makes it text. */
const QUICK_ACTION = /^(?=\/\w+(?:\s|$))/gm;

export const gitlabDialect: Dialect = {
  ...markdownDialect(MAX_NOTE_LENGTH),
  // GitLab drops carriage returns before it looks for quick actions, so one could hide a match.
  fromMarkdown: (markdown) => markdown.replace(/\r\n?/g, "\n").replace(QUICK_ACTION, " "),
};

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
