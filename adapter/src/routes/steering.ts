import { isoTime } from "@homeward/base";
import type { Schemas } from "@homeward/sdk";
import type { RunningChannel } from "../attention/of-channels.ts";
import { createApprovals, senderKey } from "../channels/senders.ts";
import { countOpenEvents } from "../pulls/inbox/history-store.ts";
import type { WakeCount } from "../pulls/inbox/subject-store.ts";
import { findOnePr } from "./find-pr.ts";
import { Refusal } from "./refusal.ts";
import { nudgeAll, type RunningChannels } from "./running-channels.ts";
import { describePr } from "./status.ts";

const SENDER = /^[^\s\p{Cc}]+$/u;

export function listSenders({ channels }: RunningChannels): Schemas["SenderList"] {
  const senders = channels.flatMap(({ context }) =>
    createApprovals(context)
      .list()
      .map(({ sinceMs, ...each }) => ({ channel: context.name, ...each, since: isoTime(sinceMs) })),
  );
  return { senders };
}

export function decideOnSender(
  running: RunningChannels,
  decision: "approve" | "deny",
  request: Schemas["AllowRequest"],
): Schemas["Allowed"] {
  if (!SENDER.test(senderKey(request.sender))) {
    throw new Refusal("invalid_request", "A sender is one login or id, with no space in it.");
  }
  const { context, channel } = chooseChannel(running.channels, request.sender, request.channel);
  const sender = (channel.senderKey ?? senderKey)(request.sender);
  createApprovals(context, channel.senderKey)[decision](sender);
  nudgeAll(running);
  return { sender, channel: context.name };
}

/** One name can be different people on two platforms, so an approval is never for all of them. */
function chooseChannel(channels: RunningChannel[], sender: string, name?: string): RunningChannel {
  const named = channels.filter(({ context }) => context.name === (name ?? context.name));
  const stateOn = ({ context, channel }: RunningChannel): string | undefined =>
    createApprovals(context)
      .list()
      .find((each) => each.sender === (channel.senderKey ?? senderKey)(sender))?.state;
  const waitedOn = named.filter((channel) => stateOn(channel) === "waiting");
  const knownOn = named.filter((channel) => stateOn(channel) !== undefined);
  const [chosen, ...others] = [waitedOn, knownOn].find(({ length }) => length > 0) ?? named;
  if (chosen === undefined) {
    throw new Refusal(
      "channel_not_found",
      name ? `No channel is named ${name}.` : "No channel is configured.",
    );
  }
  if (others.length > 0) {
    const names = [chosen, ...others].map(({ context }) => context.name).join(", ");
    throw new Refusal("channel_ambiguous", `Name the channel, which is one of: ${names}.`);
  }
  return chosen;
}

export function pausePr(running: RunningChannels, pr: string): Schemas["WatchedPr"] {
  return changeWakeCount(running, pr, { paused: "by_hand" });
}

export function resumePr(running: RunningChannels, pr: string): Schemas["WatchedPr"] {
  const resumed = changeWakeCount(running, pr, { paused: null, autoWakes: 0 });
  nudgeAll(running);
  return resumed;
}

function changeWakeCount(
  running: RunningChannels,
  pr: string,
  change: Partial<WakeCount>,
): Schemas["WatchedPr"] {
  running.database.transaction(() => {
    for (const { view, subject } of findOnePr(running, pr)) {
      view.inbox.subjects.saveWakeCount(subject.id, { ...subject, ...change });
    }
  });
  return describePr(findOnePr(running, pr)[0], countOpenEvents(running.database));
}
