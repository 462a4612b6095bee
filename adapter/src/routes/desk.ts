import type { Channel, ChannelContext } from "../channel-context.ts";
import type { GitHubChannel } from "../github/channel.ts";

export interface RunningChannel {
  type: string;
  context: ChannelContext;
  channel: Channel;
}

/** What a person can see and steer through the `/channels` routes. */
export interface Desk extends Pick<ChannelContext, "database" | "clock" | "log"> {
  channels: RunningChannel[];
  /** Those of the channels that watch pull requests. */
  github: GitHubChannel[];
}

export function nudgeAll(desk: Desk): void {
  for (const { channel } of desk.channels) channel.nudge?.();
}
