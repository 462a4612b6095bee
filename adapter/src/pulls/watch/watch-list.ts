import type { Clock } from "@homeward/base";
import type { Follower } from "../../delivery/follower.ts";
import type { Snapshot } from "../../delivery/followers.ts";
import { isOutOfReach } from "../forge/answer.ts";
import type { Forge, PrName } from "../forge/forge.ts";
import type { Subject } from "../forge/observation.ts";
import type { Inbox } from "../inbox/inbox.ts";
import type { StoredSubject } from "../inbox/subject-store.ts";
import type { Watch } from "../inbox/watch-store.ts";
import type { WatchStart } from "../kinds/baseline.ts";
import { nextWatch } from "./watch-start.ts";

export interface SubjectFollowers {
  /** Most recently active first, under any of the pull request's names. */
  followers: Follower[];
  /** One of those bindings has a current watch, so we know since when things are news. */
  isWatched: boolean;
  /** A binding of this number has a name that the forge has not explained yet. It may be this one's. */
  uncertain: boolean;
}

/** Which pull requests are bound, under which names, and since when. */
export interface WatchList {
  /** Starts a watch for each newly bound pull request, and ends those that are provably unbound. */
  sync(snapshot: Snapshot): void;
  /**
   * Asks the forge which pull request each new name means. Its id then keeps it through a rename.
   * Returns what kept the forge from answering, if something did.
   */
  resolve(): Promise<string | undefined>;
  followersOf(snapshot: Snapshot | undefined, subject: StoredSubject): SubjectFollowers;
}

export function createWatchList(
  inbox: Inbox,
  forge: Pick<Forge, "host" | "findPulls" | "timeAt">,
  clock: Clock,
): WatchList {
  const { host } = forge;
  const createdAtMs = clock.now();
  /** By the last look-up. Access can have come back since an older one, so that proves nothing. */
  let missingNow = new Set<string>();

  function sync(snapshot: Snapshot): void {
    const nowMs = clock.now();
    const previousSnapshotMs = inbox.marks.get("snapshot");
    const unlisted = new Map(inbox.watches.all().map((watch) => [nameKey(watch), watch]));
    const all = [...snapshot.byNumber.values()]
      .flat()
      .filter(({ address }) => address.host === host);

    inbox.transaction(() => {
      for (const [key, followers] of Map.groupBy(all, ({ address }) => nameKey(address))) {
        const { repository, number } = (followers[0] as Follower).address;
        const sighting = { followers, nowMs, previousSnapshotMs };
        const next = nextWatch({ repository, number }, unlisted.get(key), sighting);
        unlisted.delete(key);
        if (next === undefined) continue;
        inbox.watches.save(next);
        if (next.subjectId !== null) joinWatch(next.subjectId, next);
      }
      for (const watch of snapshot.complete ? unlisted.values() : []) {
        if (watch.endedMs === null) inbox.watches.save({ ...watch, endedMs: nowMs });
      }
      if (previousSnapshotMs === undefined) inbox.marks.set("began", createdAtMs);
      inbox.marks.set("snapshot", snapshot.requestedAtMs);
    });
  }

  async function resolve(): Promise<string | undefined> {
    // Of one pull request's names, the first that is linked says since when things are news.
    const watches = inbox.watches.unresolved().sort((a, b) => a.sinceMs - b.sinceMs);
    if (watches.length === 0) return undefined;
    let trouble: string | undefined;
    const answers = await forge.findPulls(watches);
    missingNow = new Set();
    inbox.transaction(() => {
      watches.forEach((watch, index) => {
        const answer = answers[index];
        if (answer?.ok) link(watch, answer.value);
        else if (answer && isOutOfReach(answer)) {
          inbox.watches.save({ ...watch, missing: answer.message });
          missingNow.add(nameKey(watch));
        } else trouble = answer?.message;
      });
    });
    return trouble;
  }

  function link(watch: Watch, subject: Subject): void {
    const subjectId = inbox.subjects.save(subject);
    const isWatched = inbox.watches
      .withNumber(watch.number)
      .some((other) => other.subjectId === subjectId && other.endedMs === null);
    inbox.watches.save({ ...watch, subjectId, missing: null });
    if (!isWatched) {
      inbox.subjects.beginWatch(subjectId, { sinceMs: watch.sinceMs, quiet: watch.quiet });
    }
    if (!watch.quiet) joinWatch(subjectId, watch);
  }

  /** A fresh follower is owed what nobody was told, and all that was said since it bound. */
  function joinWatch(subjectId: number, watch: WatchStart): void {
    const { start, baseline, details } = inbox.subjects.get(subjectId);
    const sinceMs = forge.timeAt(watch.sinceMs);
    inbox.topics.freeUntold(subjectId);
    if (start) {
      const earliestMs = Math.min(start.sinceMs, watch.sinceMs);
      inbox.subjects.beginWatch(subjectId, { sinceMs: earliestMs, quiet: false });
    } else if (baseline && sinceMs < baseline.reviewsSinceMs) {
      const earlier = { commentsSinceMs: sinceMs, reviewsSinceMs: sinceMs, read: {} };
      inbox.subjects.saveLook(subjectId, details, { ...baseline, ...earlier });
    }
  }

  function followersOf(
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
      else if (!watch?.subjectId && !missingNow.has(nameKey(address))) found.uncertain = true;
      if (watch?.subjectId === id && watch.endedMs === null) found.isWatched = true;
    }
    return found;
  }

  return { sync, resolve, followersOf };
}

function nameKey({ repository, number }: PrName): string {
  return `${repository}#${number}`;
}
