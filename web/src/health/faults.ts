import type { Schemas } from "@homeward/sdk";

/** How many things the health view has for a person to look at. */
export function countFaults(status: Schemas["ChannelsStatus"] | undefined): number {
  if (status === undefined) return 0;
  const inChannels = status.channels.reduce((sum, channel) => sum + countChannelFaults(channel), 0);
  const hasUnreadablePr = status.prs.some((pr) => pr.unreadable !== undefined);
  return inChannels + Number(status.snapshot?.partial === true) + Number(hasUnreadablePr);
}

export function countChannelFaults(channel: Schemas["ChannelStatus"]): number {
  const { problems, waitingSenders, limitedUntil } = channel;
  return problems.length + waitingSenders.length + Number(limitedUntil !== undefined);
}
