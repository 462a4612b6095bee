import type { ChannelContext } from "../../../channels/channel.ts";
import { createApprovals } from "../../../channels/senders.ts";
import { createChat } from "../../../chat/chat.ts";
import type { PublicLane } from "../../../pulls/deliver/to-public.ts";
import { createCommentTransport } from "../../../pulls/forge/comment-transport.ts";
import type { Inbox } from "../../../pulls/inbox/inbox.ts";
import type { GitHubConfig } from "../config.ts";
import type { GitHub } from "../forge.ts";
import { composeMessages } from "./messages.ts";
import { withReactions } from "./reactions.ts";
import { createNotificationReader } from "./reader.ts";
import { issueComments } from "./transport.ts";

export function createPublicLane(
  context: ChannelContext,
  config: GitHubConfig,
  inbox: Inbox,
  api: GitHub,
): PublicLane {
  const { cwd, agent, instructions, multiSession, senderPolicy, allowedUsers } = config;
  const approvals = createApprovals(context);
  const reader = createNotificationReader(context, { api, inbox, approvals, config });
  let mention: string | undefined;
  const chat = createChat({
    context,
    settings: {
      ...{ channel: context.name, isPublic: true, commandPrefix: () => mention },
      ...{ cwd, agent, instructions, multiSession, senderPolicy, allowedUsers },
    },
    ...createCommentTransport(issueComments(api), context.clock),
  });
  return {
    read(viewer: string): Promise<string | undefined> {
      mention = `@${viewer} `;
      return reader.read(viewer);
    },
    standing: reader.standing,
    // A named task belongs to one sender, so then no two comments share a prompt.
    compose: (input) => composeMessages(input, { batching: !multiSession }),
    chat: withReactions(chat, context, api.http),
  };
}
