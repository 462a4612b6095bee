import { isoTime } from "@homeward/base";
import type { Schemas } from "@homeward/sdk";
import { followersOf, followersOfWatch, type View } from "../attention/bindings.ts";
import type { RunningChannel } from "../attention/of-channels.ts";
import { createApprovals } from "../channels/senders.ts";
import { countOpenEvents, type OpenCounts } from "../pulls/inbox/history-store.ts";
import type { Watch } from "../pulls/inbox/watch-store.ts";
import type { FoundPr } from "./find-pr.ts";
import type { RunningChannels } from "./running-channels.ts";

const NO_EVENTS: OpenCounts = { waitingEvents: 0, deadEvents: 0 };

export function describeStatus(running: RunningChannels): Schemas["ChannelsStatus"] {
  const counts = countOpenEvents(running.database);
  const [snapshot] = running.forges.flatMap(({ view }) => view.followers.latest() ?? []);
  return {
    channels: running.channels.map(describeChannel),
    ...(snapshot && {
      snapshot: {
        at: isoTime(snapshot.requestedAtMs),
        partial: !snapshot.complete,
        causes: snapshot.causes,
      },
    }),
    prs: running.forges.flatMap(({ view }) => [
      ...view.inbox.subjects.ofInterest().map((subject) => describePr({ view, subject }, counts)),
      ...view.inbox.watches.unresolved().flatMap((watch) => describeUnresolved(view, watch)),
    ]),
    former: running.forges.flatMap(({ view }) =>
      view.inbox.subjects.former().map((subject) => describePr({ view, subject }, counts)),
    ),
  };
}

function describeChannel({ type, context, channel }: RunningChannel): Schemas["ChannelStatus"] {
  const waitingSenders = createApprovals(context)
    .waiting()
    .map(({ sender, sinceMs }) => ({ sender, since: isoTime(sinceMs) }));
  return { name: context.name, type, quotas: [], ...channel.status(), waitingSenders };
}

export function describePr(
  { view, subject }: FoundPr,
  counts: Map<number, OpenCounts>,
): Schemas["WatchedPr"] {
  const { details, baseline, seenMs } = subject;
  const followers = followersOf(view, subject);
  const isStale = followers.length === 0 || seenMs === null || view.isOverdue(seenMs);
  return {
    channel: view.name,
    repository: details.repository,
    number: details.number,
    url: details.url,
    title: details.title,
    boundUrls: [...new Set(followers.map(({ url }) => url))],
    sessionIds: [...new Set(followers.map(({ sessionId }) => sessionId))],
    ...(baseline && seenMs !== null && { seenAt: isoTime(seenMs) }),
    ...(baseline && isStale && { stale: true }),
    ...(baseline && { state: baseline.state, head: baseline.head }),
    ...(baseline?.ci && { ci: baseline.ci }),
    ...(baseline?.conflicting !== undefined && { conflicting: baseline.conflicting }),
    ...(subject.paused && { paused: subject.paused }),
    ...(subject.unreadable && { unreadable: subject.unreadable }),
    autoWakes: subject.autoWakes,
    ...(counts.get(subject.id) ?? NO_EVENTS),
  };
}

/** A binding that the forge has not recognised is known only by what its sessions say. */
function describeUnresolved(view: View, watch: Watch): Schemas["WatchedPr"][] {
  const { repository, number, missing } = watch;
  const followers = followersOfWatch(view, watch);
  return followers.slice(0, 1).map(({ url }) => ({
    channel: view.name,
    repository,
    number,
    url,
    boundUrls: [...new Set(followers.map((follower) => follower.url))],
    sessionIds: followers.map(({ sessionId }) => sessionId),
    ...(missing && { unreadable: missing }),
    autoWakes: 0,
    ...NO_EVENTS,
  }));
}
