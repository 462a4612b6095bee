import type { Attention, Sources } from "../attention/attention.ts";

/** What a person can see and steer through the `/channels` routes. */
export interface RunningChannels extends Sources {
  attention: Attention;
}

export function nudgeAll(running: RunningChannels): void {
  for (const { channel } of running.channels) channel.nudge?.();
}
