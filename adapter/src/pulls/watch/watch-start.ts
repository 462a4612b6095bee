import { DAY_MS } from "@homeward/base";
import type { Follower } from "../../delivery/follower.ts";
import type { Watch } from "../inbox/watch-store.ts";

/** A binding older than this is history, and wakes nobody for what has already happened. */
const FRESH_BINDING_MS = DAY_MS;

interface Sighting {
  /** The followers of one pull request, under one name. At least one. */
  followers: readonly Pick<Follower, "boundAtMs">[];
  nowMs: number;
  /** Undefined during our first snapshot ever. */
  previousSnapshotMs: number | undefined;
}

/** What a watch becomes when a snapshot shows followers for it. Undefined if it stays as it is. */
export function nextWatch(
  name: Pick<Watch, "repository" | "number">,
  watch: Watch | undefined,
  { followers, nowMs, previousSnapshotMs }: Sighting,
): Watch | undefined {
  const stated = followers.flatMap(({ boundAtMs }) => boundAtMs ?? []);
  const fresh = stated.filter((boundAtMs) => nowMs - boundAtMs < FRESH_BINDING_MS);
  const newestBindingMs = fresh.length > 0 ? Math.max(...fresh) : null;

  if (watch?.endedMs === null) {
    // A follower that a partial snapshot hid can have bound earlier than the one we saw first.
    const sinceMs = Math.min(watch.sinceMs, ...fresh);
    const gainedFollower = (newestBindingMs ?? 0) > (watch.newestBindingMs ?? 0);
    if (!gainedFollower && sinceMs === watch.sinceMs) return undefined;
    const newest = gainedFollower ? newestBindingMs : watch.newestBindingMs;
    return { ...watch, sinceMs, quiet: false, newestBindingMs: newest };
  }
  // The same binding is back, as after an unarchive. Starting over would say everything again.
  if (watch && newestBindingMs !== null && newestBindingMs <= (watch.newestBindingMs ?? 0)) {
    return { ...watch, endedMs: null, sinceMs: Math.min(watch.sinceMs, ...fresh) };
  }
  // A binding of unknown age was made since the previous snapshot, if there was one.
  const isUndated = stated.length < followers.length && previousSnapshotMs !== undefined;
  const starts = isUndated
    ? [...fresh, Math.max(previousSnapshotMs, nowMs - FRESH_BINDING_MS)]
    : fresh;
  return {
    ...name,
    subjectId: null,
    sinceMs: Math.min(nowMs, ...starts),
    quiet: starts.length === 0,
    newestBindingMs,
    endedMs: null,
    missing: null,
  };
}
