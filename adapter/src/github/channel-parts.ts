import type { DaemonWaits } from "../bindings/daemon-waits.ts";
import type { Followers } from "../bindings/followers.ts";
import type { ChannelContext } from "../channel-context.ts";
import type { GitHubConfig } from "./config.ts";
import type { Gate } from "./delivery/gate.ts";
import type { PublicLane } from "./delivery/public-lane.ts";
import type { Inbox } from "./inbox/inbox.ts";
import type { GitHubApi } from "./observation.ts";

/** What the steps of a GitHub channel work with, once it has a token. */
export interface GitHubChannelParts {
  context: ChannelContext;
  config: GitHubConfig;
  /** The host that this GitHub's links have. Bindings with another are not ours. */
  host: string;
  inbox: Inbox;
  followers: Followers;
  daemonWaits: DaemonWaits;
  api: GitHubApi;
  gate: Gate;
  publicLane: PublicLane | undefined;
}
