import type { Attention } from "../attention/attention.ts";
import type { Channel, ChannelContext } from "../channels/channel.ts";
import type { Daemons } from "../delivery/daemons.ts";
import type { PullChannel } from "../pulls/channel.ts";

export interface RunningChannel {
  type: string;
  context: ChannelContext;
  channel: Channel;
}

/** What a person can see and steer through the `/channels` routes. */
export interface RunningChannels extends Pick<ChannelContext, "database" | "clock" | "log"> {
  attention: Attention;
  daemons: Daemons;
  channels: RunningChannel[];
  /** Those of the channels that watch pull requests. */
  forges: PullChannel[];
}

export function nudgeAll(running: RunningChannels): void {
  for (const { channel } of running.channels) channel.nudge?.();
}
