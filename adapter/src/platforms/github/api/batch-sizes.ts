import { type Clock, HOUR_MS } from "@homeward/base";

/** The probe has three connections a PR, and 120 of them still round to one point. */
export const BATCH_SIZE = 40;

/** Each batch costs a point, so one slow pull request must not make every batch tiny. */
const LEAST_REMEMBERED_SIZE = 5;
const REMEMBERED_MS = HOUR_MS;

/** For each query by name, how many things to ask about at once. */
export interface BatchSizes {
  of(query: string): number;
  /** A larger batch timed out, and this size did not. */
  lower(query: string, size: number): void;
}

export function createBatchSizes(clock: Clock): BatchSizes {
  const lowered = new Map<string, { size: number; atMs: number }>();

  function of(query: string): number {
    const entry = lowered.get(query);
    return entry && Math.abs(clock.now() - entry.atMs) < REMEMBERED_MS ? entry.size : BATCH_SIZE;
  }

  return {
    of,
    lower(query: string, to: number): void {
      const size = Math.max(LEAST_REMEMBERED_SIZE, Math.min(to, of(query)));
      lowered.set(query, { size, atMs: clock.now() });
    },
  };
}
