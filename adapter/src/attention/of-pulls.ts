import { counted, type Database } from "@homeward/base";
import type { Follower } from "../delivery/follower.ts";
import type { PullChannel } from "../pulls/channel.ts";
import { listOpenEvents, type OpenEvents } from "../pulls/inbox/history-store.ts";
import type { StoredSubject } from "../pulls/inbox/subject-store.ts";
import { advice, type Need } from "./need.ts";
import { ofEvents, prOf } from "./of-events.ts";

type View = PullChannel["view"];

/** `known`: what the daemons have said, to which the events that wait for the same cause are added. */
export function ofPulls(
  database: Database,
  views: View[],
  { known, nowMs }: { known: Need[]; nowMs: number },
): Need[] {
  const bySubject = Map.groupBy(listOpenEvents(database), ({ subjectId }) => subjectId);
  const blocking = known.filter(({ kind }) => ["permission", "held", "silent"].includes(kind));
  const sessions = {
    followerOf({ channel, subjectId }: OpenEvents): Follower | undefined {
      const view = views.find(({ name }) => name === channel);
      return view && followerOf(view, view.inbox.subjects.get(subjectId));
    },
    needOf: (id: string) => blocking.find(({ sessionId }) => sessionId === id),
  };
  return [
    ...[...bySubject.values()].flatMap((open) => ofEvents(open, sessions, nowMs)),
    ...views.flatMap((view) => [
      ...view.inbox.subjects
        .pausedOrUnreadable()
        .flatMap((subject) => ofSubject(view, subject, bySubject.get(subject.id) ?? [])),
      ...view.inbox.watches.unresolved().flatMap(({ repository, number, missing }) => {
        const bound = view.followers.latest()?.byNumber.get(number) ?? [];
        const { url } = bound.find(({ address }) => address.repository === repository) ?? {};
        return url && missing ? ofUnreadable(view, prOf({ url, repository, number }), missing) : [];
      }),
    ]),
  ];
}

function followerOf(view: View, subject: StoredSubject): Follower | undefined {
  return view.watchList.followersOf(view.followers.latest(), subject).followers[0];
}

function ofSubject(view: View, subject: StoredSubject, open: OpenEvents[]): Need[] {
  const { id, details, baseline, paused, unreadable, autoWakes } = subject;
  const pr = prOf(details);
  const isOpen = (baseline?.state ?? "open") === "open";
  const follower = followerOf(view, subject);
  // One that nobody follows is not looked at again, so its last answer may be stale.
  const needs = unreadable && isOpen && follower ? [ofUnreadable(view, pr, unreadable)] : [];
  const events = open.find(({ reason }) => reason === "paused")?.count;
  if (!paused || !(isOpen || events)) return needs;
  const cause =
    paused === "by_hand"
      ? `${pr.name} was paused by hand.`
      : `${pr.name} is paused, because CI, conflicts or bots woke its session ${counted(autoWakes, "time")} in a row.`;
  return needs.concat({
    ...{ kind: "paused", key: `${id} ${paused}`, channel: view.name, pr, cause, isStored: true },
    sessionId: follower?.sessionId,
    remedy: `To go on, run: homeward resume ${pr.name}`,
  });
}

function ofUnreadable({ name: channel }: View, pr: ReturnType<typeof prOf>, why: string): Need {
  const { cause, remedy } = advice(
    why,
    `Give the token access, or run: homeward unfollow ${pr.name}`,
  );
  return {
    kind: "unreadable",
    key: pr.url,
    channel,
    pr,
    cause: `${pr.name} cannot be read. ${cause}`,
    remedy,
  };
}
