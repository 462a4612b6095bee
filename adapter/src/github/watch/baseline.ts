import type { Transition } from "../event-content.ts";
import type { Checks, Detail, PrState } from "../observation.ts";

export interface WatchStart {
  /** Nothing from before this is news. */
  sinceMs: number;
  /** The binding is old or imported, so a failure or conflict that already stands is no news either. */
  quiet: boolean;
}

/** The kinds that describe a state which lasts, where the others describe a moment. */
export type StandingKind = Extract<
  Transition["kind"],
  "ci_failure" | "merge_conflict" | "ready_to_merge"
>;

/** What we last knew of a watched pull request. A field that GitHub has not told us is undefined. */
export interface Baseline {
  state: PrState;
  closedAtMs: number | undefined;
  head: string;
  ci: Checks["verdict"] | undefined;
  conflicting: boolean | undefined;
  /** Counts the conflicts so far, so that each is a topic of its own. */
  conflicts: number;
  ready: boolean | undefined;
  /** After a quiet start: the kinds whose first known value is taken in silence. */
  hushed: StandingKind[];
  /** The probe's fingerprints at which each detail was last read in full. */
  read: Partial<Record<Detail, string>>;
  commentsSinceMs: number;
  reviewsSinceMs: number;
  sweep: Sweep | undefined;
}

/** The hourly look. What has moved since the one before is read in full, whatever the probe says. */
export interface Sweep {
  atMs: number;
  updatedAtMs: number | undefined;
  /** A fingerprint of the head's failed check suites, if CI is watched. */
  suites: string | undefined;
}
