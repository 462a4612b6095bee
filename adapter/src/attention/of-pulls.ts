import { counted, type Database } from "@homeward/base";
import type { Follower } from "../delivery/follower.ts";
import { listOpenEvents, type OpenEvents } from "../pulls/inbox/history-store.ts";
import type { StoredSubject } from "../pulls/inbox/subject-store.ts";
import { followersOf, followersOfWatch, type View } from "./bindings.ts";
import { advice, type NamedPr, type Need } from "./need.ts";
import { ofEvents, prOf } from "./of-events.ts";

/** `known`: what the daemons have said, to which the events that wait for the same cause are added. */
export function ofPulls(database: Database, views: View[], known: Need[], nowMs: number): Need[] {
  const bySubject = Map.groupBy(listOpenEvents(database), ({ subjectId }) => subjectId);
  const blocking = known.filter(({ kind }) => ["permission", "held", "silent"].includes(kind));
  const sessions = {
    followerOf({ channel, subjectId }: OpenEvents): Follower | undefined {
      const view = views.find(({ name }) => name === channel);
      return view && followersOf(view, view.inbox.subjects.get(subjectId))[0];
    },
    needOf: (id: string) => blocking.find(({ sessionId }) => sessionId === id),
  };
  return [
    ...[...bySubject.values()].flatMap((open) => ofEvents(open, sessions, nowMs)),
    ...views.flatMap((view) => [
      ...view.inbox.subjects
        .pausedOrUnreadable()
        .flatMap((subject) => ofSubject(view, subject, bySubject.get(subject.id) ?? [])),
      ...view.inbox.watches.unresolved().flatMap((watch) => {
        const url = followersOfWatch(view, watch)[0]?.url;
        return url && watch.missing
          ? ofUnreadable(view, prOf({ ...watch, url }), watch.missing)
          : [];
      }),
    ]),
  ];
}

function ofSubject(view: View, subject: StoredSubject, open: OpenEvents[]): Need[] {
  const { id, details, baseline, paused, unreadable, autoWakes } = subject;
  const pr = prOf(details);
  const isOpen = (baseline?.state ?? "open") === "open";
  const [follower] = followersOf(view, subject);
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

function ofUnreadable({ name: channel }: View, pr: NamedPr, why: string): Need {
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
