import type { ChannelContext } from "../../channel-context.ts";
import { createChat } from "../../chat/chat.ts";
import { createApprovals } from "../../core/approvals.ts";
import type { Waits } from "../../core/waits.ts";
import type { GitHubClient } from "../api/github-api.ts";
import type { GitHubConfig } from "../config.ts";
import type { PublicLane } from "../delivery/public-lane.ts";
import type { Inbox } from "../inbox/inbox.ts";
import { composeMessages } from "./messages.ts";
import { withReactions } from "./reactions.ts";
import { createNotificationReader } from "./reader.ts";
import { createTransport } from "./transport.ts";

interface PublicLaneOptions {
  context: ChannelContext;
  config: GitHubConfig;
  inbox: Inbox;
  api: GitHubClient;
  waits: Waits;
}

export function createPublicLane(options: PublicLaneOptions): PublicLane {
  const { context, config, inbox, api, waits } = options;
  const { cwd, agent, instructions, multiSession, senderPolicy, allowedUsers } = config;
  const approvals = createApprovals(context);
  const reader = createNotificationReader(context, waits, { api, inbox, approvals, config });
  let mention: string | undefined;
  const chat = createChat({
    context,
    settings: {
      ...{ channel: context.name, isPublic: true, commandPrefix: () => mention },
      ...{ cwd, agent, instructions, multiSession, senderPolicy, allowedUsers },
    },
    ...createTransport(api, context.clock),
  });
  return {
    read(viewer: string): Promise<void> {
      mention = `@${viewer} `;
      return reader.read(viewer);
    },
    problems: reader.problems,
    // A named task belongs to one sender, so then no two comments share a prompt.
    compose: (input) => composeMessages(input, { batching: !multiSession }),
    conversations: withReactions(chat, context, api.http),
  };
}
