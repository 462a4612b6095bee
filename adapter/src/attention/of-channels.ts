import { SECOND_MS } from "@homeward/base";
import type { Channel, ChannelContext } from "../channels/channel.ts";
import { createApprovals } from "../channels/senders.ts";
import { advice, type Need } from "./need.ts";

/** How late a good poll may be. At the usual interval, one failed poll is not worth a word, and two are. */
const POLL_GRACE_MS = 90 * SECOND_MS;

const CHECK = "To check the token and the connection, run: homeward doctor";

export interface RunningChannel {
  type: string;
  context: ChannelContext;
  channel: Channel;
}

/** Something that was found wrong at start-up. */
export interface SetUpFault {
  message: string;
  /** The channel that it leaves without a token. */
  channel?: string | undefined;
}

export function ofSetUp({ message, channel }: SetUpFault): Need {
  return { kind: "setup", key: message, channel, ...advice(message, "Run: homeward doctor") };
}

export function ofSenders({ context }: RunningChannel): Need[] {
  const { name: channel } = context;
  return createApprovals(context)
    .waiting()
    .map(({ sender, sinceMs }) => ({
      ...{ kind: "sender", key: `${channel} ${sender}`, channel, sender, sinceMs, isStored: true },
      cause: `${channel}: ${sender} has written, and is not heard.`,
      remedy: `To let them reach your agent, run: homeward allow ${sender}`,
    }));
}

/**
 * `awakeSinceMs`: no poll was due before then. `toldElsewhere`: the problems that are a daemon's, and
 * that the channel only repeats.
 */
export function ofHealth(
  { context, channel }: RunningChannel,
  awakeSinceMs: number,
  toldElsewhere: readonly string[],
): Need[] {
  const { name, clock } = context;
  const { lastPollAt, lastGoodPollAt, limitedUntil, problems } = channel.status();
  const { standing, pollEveryMs } = channel.troubles();
  const about = { kind: "channel", channel: name };
  const needs = standing.map(
    (problem): Need => ({
      ...about,
      key: `${name} ${problem}`,
      ...advice(`${name}: ${problem}`, CHECK),
    }),
  );
  if (pollEveryMs === undefined) return needs;

  const timeOf = (time = ""): number | undefined => Date.parse(time) || undefined;
  const isOverdue = (time: string | undefined): boolean =>
    clock.now() - Math.max(timeOf(time) ?? 0, awakeSinceMs) > pollEveryMs + POLL_GRACE_MS;
  const [lasting] = problems.filter((each) => ![...standing, ...toldElsewhere].includes(each));
  const hang = "Its polls do not come to an end, so nothing new is seen.";
  const problem = lasting ?? (isOverdue(lastPollAt) ? hang : undefined);
  if (problem === undefined || !isOverdue(lastGoodPollAt)) return needs;
  return needs.concat({
    ...about,
    key: name,
    sinceMs: timeOf(lastGoodPollAt) ?? awakeSinceMs,
    retryAtMs: timeOf(limitedUntil),
    ...advice(`${name}: ${problem}`, `Homeward keeps trying. ${CHECK}`),
  });
}
