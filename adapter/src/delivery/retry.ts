import { HOUR_MS, MINUTE_MS, SECOND_MS } from "@homeward/base";

const MAX_ATTEMPTS = 3;
const MAX_WAITED_MS = 4 * HOUR_MS;
const DEFAULT_WAIT_MS = 5 * SECOND_MS;
/** A longer gap between two tries means that we were stopped or asleep, and were not trying. */
const MAX_COUNTED_GAP_MS = 5 * MINUTE_MS;

export interface Wait {
  triedAtMs: number;
  notBeforeMs: number;
}

/** What the setbacks of one step have cost so far. */
export interface Retry extends Wait {
  attempts: number;
  waitedMs: number;
}

/** Backpressure costs time, and a failure costs an attempt. */
export interface Setback {
  kind: "backpressure" | "failure";
  reason: string;
  retryAfterMs?: number | undefined;
  /** How often the caller tries, if it waits for a poll. A gap that long is time in which we tried. */
  everyMs?: number | undefined;
}

type Verdict = { next: "retry"; retry: Retry } | { next: "give-up"; reason: string };

export function judgeSetback(before: Retry | undefined, setback: Setback, nowMs: number): Verdict {
  const longestGapMs = MAX_COUNTED_GAP_MS + (setback.everyMs ?? 0);
  const gapMs = Math.min(Math.max(nowMs - (before?.triedAtMs ?? nowMs), 0), longestGapMs);
  const failed = setback.kind === "failure";
  const retry = {
    attempts: (before?.attempts ?? 0) + (failed ? 1 : 0),
    waitedMs: (before?.waitedMs ?? 0) + (failed ? 0 : gapMs),
    triedAtMs: nowMs,
    notBeforeMs: nowMs + (setback.retryAfterMs ?? DEFAULT_WAIT_MS),
  };
  if (retry.attempts >= MAX_ATTEMPTS) {
    return { next: "give-up", reason: `Gave up after three attempts: ${setback.reason}` };
  }
  if (retry.waitedMs >= MAX_WAITED_MS) {
    return { next: "give-up", reason: `Gave up after four hours of trying: ${setback.reason}` };
  }
  return { next: "retry", retry };
}

/** A clock that was set back ends the wait, which could otherwise last for years. */
export function isDue(retry: Wait | undefined, nowMs: number): boolean {
  return retry === undefined || nowMs >= retry.notBeforeMs || nowMs < retry.triedAtMs;
}
