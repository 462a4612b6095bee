import { type Daemons, sessionKey } from "../../delivery/daemons.ts";
import type { Follower } from "../../delivery/follower.ts";
import type { Snapshot } from "../../delivery/followers.ts";
import type { Step } from "./to-session.ts";

/**
 * The pull requests whose session found no place among a daemon's live ones. No daemon says when one
 * is free, so each turn that ends there is taken to free one. The polls make up for a wrong guess.
 */
export interface Places {
  noteSend(subjectId: number, to: Follower, step: Step): void;
  isAwaited(): boolean;
  /** Those who may try again, longest waiting first. Each is named once for each refusal. */
  offer(snapshot: Snapshot): number[];
}

interface PlacesOptions {
  latest(): Snapshot | undefined;
  isWaiting: Daemons["isWaiting"];
  /** False once its events have gone some other way. */
  needsPlace(subjectId: number): boolean;
  now(): number;
}

export function createPlaces({ latest, isWaiting, needsPlace, now }: PlacesOptions): Places {
  const refused = new Map<number, Follower>();
  /** By session. Only a snapshot from after `sinceMs` can show that the turn is over. */
  const turns = new Map<string, { daemon: string; sinceMs: number }>();
  /** By daemon. */
  const free = new Map<string, number>();
  let noted: Snapshot | undefined;

  function noteTurns(snapshot: Snapshot | undefined): void {
    if (snapshot === undefined || snapshot === noted) return;
    noted = snapshot;
    const { byNumber, requestedAtMs } = snapshot;
    for (const each of [...byNumber.values()].flat()) {
      if (each.busy) turns.set(sessionKey(each), { daemon: each.daemon, sinceMs: requestedAtMs });
    }
    for (const [key, { daemon, sinceMs }] of turns) {
      if (sinceMs >= requestedAtMs) continue;
      turns.delete(key);
      free.set(daemon, (free.get(daemon) ?? 0) + 1);
    }
  }

  function noteSend(subjectId: number, to: Follower, step: Step): void {
    const { daemon } = to;
    if (step.outcome === "admitted") turns.set(sessionKey(to), { daemon, sinceMs: now() });
    if (step.outcome !== "refused" || step.failure.code !== "session_limit_exceeded") return;
    noteTurns(latest());
    free.delete(daemon);
    refused.set(subjectId, to);
  }

  function offer(snapshot: Snapshot): number[] {
    noteTurns(snapshot);
    const offered: number[] = [];
    for (const [subjectId, to] of refused) {
      const count = free.get(to.daemon) ?? 0;
      if (!needsPlace(subjectId)) refused.delete(subjectId);
      else if (count > 0 && !isWaiting(to)) {
        refused.delete(subjectId);
        free.set(to.daemon, count - 1);
        offered.push(subjectId);
      }
    }
    return offered;
  }

  return { noteSend, offer, isAwaited: () => refused.size > 0 };
}
