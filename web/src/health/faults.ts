import type { Schemas } from "@homeward/sdk";

/** How many things the health view has for a person to look at. */
export function countFaults(status: Schemas["ChannelsStatus"] | undefined): number {
  if (status === undefined) return 0;
  const inChannels = channelsOf(status).reduce(
    (sum, channel) => sum + countChannelFaults(channel),
    0,
  );
  const hasUnreadablePr = status.prs.some((pr) => pr.unreadable !== undefined);
  return inChannels + Number(status.snapshot?.partial === true) + Number(hasUnreadablePr);
}

/** A channel repeats the snapshot's causes among its own problems. They are shown once. */
export function channelsOf({
  channels,
  snapshot,
}: Schemas["ChannelsStatus"]): Schemas["ChannelStatus"][] {
  return channels.map((channel) => ({
    ...channel,
    problems: channel.problems.filter((problem) => !snapshot?.causes.includes(problem)),
  }));
}

export function countChannelFaults(channel: Schemas["ChannelStatus"]): number {
  const { problems, waitingSenders, limitedUntil } = channel;
  return problems.length + waitingSenders.length + Number(limitedUntil !== undefined);
}
