import type { Follower } from "../../bindings/follower.ts";
import type { Snapshot } from "../../bindings/followers.ts";
import type { GitHubChannelParts } from "../channel-parts.ts";
import type { Inbox } from "../inbox/inbox.ts";
import type { StoredSubject } from "../inbox/subject-store.ts";
import type { Watch } from "../inbox/watch-store.ts";
import type { Subject } from "../observation.ts";
import type { WatchStart } from "./baseline.ts";
import { nextWatch } from "./watch-start.ts";

type Parts = Pick<GitHubChannelParts, "context" | "inbox" | "host">;

/** Starts a watch for each newly bound pull request, and ends those that are provably unbound. */
export function syncWatches({ context, inbox, host }: Parts, snapshot: Snapshot): void {
  const nowMs = context.clock.now();
  const previousSnapshotMs = inbox.marks.get("snapshot");
  const unlisted = new Map(inbox.watches.all().map((watch) => [nameKey(watch), watch]));
  const all = [...snapshot.byNumber.values()].flat().filter(({ address }) => address.host === host);

  inbox.transaction(() => {
    for (const [key, followers] of Map.groupBy(all, ({ address }) => nameKey(address))) {
      const { repository, number } = (followers[0] as Follower).address;
      const sighting = { followers, nowMs, previousSnapshotMs };
      const next = nextWatch({ repository, number }, unlisted.get(key), sighting);
      unlisted.delete(key);
      if (next === undefined) continue;
      inbox.watches.save(next);
      if (next.subjectId !== null) joinWatch(inbox, next.subjectId, next);
    }
    for (const watch of snapshot.complete ? unlisted.values() : []) {
      if (watch.endedMs === null) inbox.watches.save({ ...watch, endedMs: nowMs });
    }
    inbox.marks.set("snapshot", snapshot.requestedAtMs);
  });
}

/**
 * Asks GitHub which pull request each new name means. A node id then keeps it through a rename.
 * Returns what kept GitHub from answering, if something did.
 */
export async function resolveWatches(
  { inbox, api }: Pick<GitHubChannelParts, "inbox" | "api">,
  watches: Watch[],
): Promise<string | undefined> {
  if (watches.length === 0) return undefined;
  let trouble: string | undefined;
  const answers = await api.findPulls(watches);
  inbox.transaction(() => {
    watches.forEach((watch, index) => {
      const answer = answers[index];
      if (answer?.ok) link(watch, answer.value);
      else if (answer?.cause === "missing" || answer?.cause === "forbidden") {
        inbox.watches.save({ ...watch, missing: answer.message });
      } else trouble = answer?.message;
    });
  });
  return trouble;

  function link(watch: Watch, subject: Subject): void {
    const subjectId = inbox.subjects.save(subject);
    const isWatched = inbox.watches
      .withNumber(watch.number)
      .some((other) => other.subjectId === subjectId && other.endedMs === null);
    inbox.watches.save({ ...watch, subjectId, missing: null });
    if (!isWatched) {
      inbox.subjects.beginWatch(subjectId, { sinceMs: watch.sinceMs, quiet: watch.quiet });
    }
    if (!watch.quiet) joinWatch(inbox, subjectId, watch);
  }
}

/** A fresh follower is owed what nobody was told, and all that was said since it bound. */
function joinWatch(inbox: Inbox, subjectId: number, { sinceMs }: WatchStart): void {
  const { start, baseline, details } = inbox.subjects.get(subjectId);
  inbox.topics.freeUntold(subjectId);
  if (start) {
    inbox.subjects.beginWatch(subjectId, {
      sinceMs: Math.min(start.sinceMs, sinceMs),
      quiet: false,
    });
  } else if (baseline && sinceMs < baseline.reviewsSinceMs) {
    const earlier = { commentsSinceMs: sinceMs, reviewsSinceMs: sinceMs, read: {} };
    inbox.subjects.saveLook(subjectId, details, { ...baseline, ...earlier });
  }
}

interface SubjectFollowers {
  /** Most recently active first, under any of the pull request's names. */
  followers: Follower[];
  /** One of those bindings has a current watch, so we know since when things are news. */
  isWatched: boolean;
  /** A binding of this number has a name that GitHub has not explained yet. It may be this one's. */
  uncertain: boolean;
}

export function followersOf(
  { inbox, host }: Pick<Parts, "inbox" | "host">,
  snapshot: Snapshot | undefined,
  { id, details }: StoredSubject,
): SubjectFollowers {
  const found: SubjectFollowers = { followers: [], isWatched: false, uncertain: false };
  if (details.type !== "pull") return found;
  const watches = inbox.watches.withNumber(details.number);
  for (const follower of snapshot?.byNumber.get(details.number) ?? []) {
    const { address } = follower;
    if (address.host !== host) continue;
    const watch = watches.find(({ repository }) => repository === address.repository);
    const named = address.repository === details.repository.toLowerCase();
    if (watch?.subjectId ? watch.subjectId === id : named) found.followers.push(follower);
    else if (!watch?.subjectId && !watch?.missing) found.uncertain = true;
    if (watch?.subjectId === id && watch.endedMs === null) found.isWatched = true;
  }
  return found;
}

function nameKey({ repository, number }: Pick<Watch, "repository" | "number">): string {
  return `${repository}#${number}`;
}
