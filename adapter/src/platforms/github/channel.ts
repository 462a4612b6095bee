import type { ChannelContext } from "../../channels/channel.ts";
import { createPullChannel, type PullChannel } from "../../pulls/channel.ts";
import { watchesMergeState } from "../../pulls/config.ts";
import type { PublicLane } from "../../pulls/deliver/to-public.ts";
import type { Forge } from "../../pulls/forge/forge.ts";
import type { Inbox } from "../../pulls/inbox/inbox.ts";
import { watchesCi } from "../../pulls/watch/probe.ts";
import { webHost } from "./api/hosts.ts";
import type { GitHubConfig } from "./config.ts";
import { createGitHub } from "./forge.ts";
import { createPublicLane } from "./public-lane/public-lane.ts";

export type ReadGhToken = (host: string) => Promise<string>;

export function createGitHubChannel(
  config: GitHubConfig,
  context: ChannelContext,
  readGhToken: ReadGhToken | undefined,
  limitForge: (forge: Forge) => Forge = (forge) => forge,
): PullChannel {
  const { baseUrl, token, app, useLocalGh, prWatchEvents } = config;
  const github = createGitHub({
    ...{ ...context, baseUrl, token, app },
    readToken: useLocalGh && readGhToken ? () => readGhToken(webHost(baseUrl)) : undefined,
    withMergeState: watchesMergeState(config),
    withChecks: watchesCi(prWatchEvents),
  });
  const publicLane = (inbox: Inbox): PublicLane => createPublicLane(context, config, inbox, github);
  const forge = limitForge(github);
  return createPullChannel(config, context, forge, config.publicReplies ? publicLane : undefined);
}
