import type { Checks, Detail, PrState } from "../forge/observation.ts";

export interface WatchStart {
  /** Nothing from before this is news. It is stored by our clock, and read by the forge's. */
  sinceMs: number;
  /** The binding is old or imported, so a failure or conflict that already stands is no news either. */
  quiet: boolean;
}

/** What we last knew of a watched pull request. A field that the forge has not told us is undefined. */
export interface Baseline {
  state: PrState;
  closedAtMs: number | undefined;
  head: string;
  ci: Checks["verdict"] | undefined;
  /** The names of the head's failed checks, and what still runs there. */
  failed?: string[] | undefined;
  unfinished?: string[] | undefined;
  /** When we asked for the jobs with these links to be run again. A new attempt has new links. */
  rerun?: { atMs: number; urls: string[] } | undefined;
  conflicting: boolean | undefined;
  /** Counts the conflicts so far, so that each is a topic of its own. */
  conflicts: number;
  behind?: boolean | undefined;
  /** The id of the merge queue's ejection that the head has not moved on from. */
  ejection?: string | undefined;
  ready: boolean | undefined;
  /** After a quiet start: the kinds whose first known value is taken in silence. */
  silent: string[];
  /** The probe's fingerprints at which each detail was last read in full. */
  read: Partial<Record<Detail, string>>;
  /** By the forge's clock, as is the next. */
  commentsSinceMs: number;
  reviewsSinceMs: number;
  sweep: Sweep | undefined;
  /** By the forge's clock: when it was last updated or bound, or its CI was seen to move. */
  touchedAtMs?: number | undefined;
}

/** The hourly look. What has moved since the one before is read in full, whatever the probe says. */
export interface Sweep {
  atMs: number;
  updatedAtMs: number | undefined;
}
