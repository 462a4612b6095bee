import type { ChannelContext } from "../../channel-context.ts";
import { createApprovals } from "../../core/approvals.ts";
import { createConversations } from "../../core/conversations.ts";
import type { Waits } from "../../core/waits.ts";
import type { GitHubClient } from "../api/github-api.ts";
import type { PublicLane } from "../delivery/public-lane.ts";
import type { Inbox } from "../inbox/inbox.ts";
import type { PublicLaneConfig } from "./config.ts";
import { composeMessages } from "./messages.ts";
import { withReactions } from "./reactions.ts";
import { createNotificationReader } from "./reader.ts";
import { createTransport } from "./transport.ts";

interface PublicLaneOptions {
  context: ChannelContext;
  config: PublicLaneConfig;
  inbox: Inbox;
  api: GitHubClient;
  waits: Waits;
}

export function createPublicLane(options: PublicLaneOptions): PublicLane {
  const { context, config, inbox, api, waits } = options;
  const { cwd, agent, instructions } = config;
  const approvals = createApprovals(context);
  const conversations = createConversations({
    context,
    settings: { channel: context.name, cwd, agent, instructions },
    ...createTransport(api, context.clock),
  });
  return {
    ...createNotificationReader(context, waits, { api, inbox, approvals, config }),
    compose: composeMessages,
    conversations: withReactions(conversations, context, api.http),
  };
}
