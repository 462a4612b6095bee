import type { Channel, ChannelContext } from "../../channels/channel.ts";
import { createPullChannel } from "../../pulls/channel.ts";
import type { PublicLane } from "../../pulls/deliver/to-public.ts";
import type { Inbox } from "../../pulls/inbox/inbox.ts";
import { createClient } from "./client.ts";
import { type GitLabConfig, repliesInPublic } from "./config.ts";
import { createGitLab } from "./forge.ts";
import { createPublicLane } from "./public-lane/lane.ts";
import { createMentionChannel } from "./public-lane/mention-channel.ts";

export function createGitLabChannel(config: GitLabConfig, context: ChannelContext): Channel {
  const client = createClient(config, context);
  const { deliverToBoundSessions, senderPolicy } = config;
  const isPublic = repliesInPublic(config);
  // Only a forge's gate can ask who may push.
  if (isPublic && !deliverToBoundSessions && senderPolicy !== "writers") {
    return createMentionChannel({ ...config, senderPolicy }, context, client);
  }
  const gitlab = createGitLab(client, context.clock, config);
  const publicLane = (inbox: Inbox): PublicLane =>
    createPublicLane(context, config, inbox, { client, gitlab });
  return createPullChannel(config, context, gitlab, isPublic ? publicLane : undefined);
}
