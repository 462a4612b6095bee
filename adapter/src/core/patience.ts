import { HOUR_MS, MINUTE_MS, SECOND_MS } from "@homeward/base";

const MAX_ATTEMPTS = 3;
const MAX_WAITED_MS = 4 * HOUR_MS;
const DEFAULT_WAIT_MS = 5 * SECOND_MS;
/** A longer gap between two tries means that we were stopped or asleep, and were not trying. */
const MAX_COUNTED_GAP_MS = 5 * MINUTE_MS;

/** What the setbacks of one step have cost so far. */
export interface Patience {
  attempts: number;
  waitedMs: number;
  triedAtMs: number;
  notBeforeMs: number;
}

/** Backpressure costs time, and a failure costs an attempt. */
export interface Setback {
  kind: "backpressure" | "failure";
  reason: string;
  retryAfterMs?: number | undefined;
  /** How often the caller tries, if it waits for a poll. A gap that long is time in which we tried. */
  everyMs?: number | undefined;
}

type Verdict = { next: "retry"; patience: Patience } | { next: "give-up"; reason: string };

export function judgeSetback(
  before: Patience | undefined,
  setback: Setback,
  nowMs: number,
): Verdict {
  const longestGapMs = MAX_COUNTED_GAP_MS + (setback.everyMs ?? 0);
  const gapMs = Math.min(Math.max(nowMs - (before?.triedAtMs ?? nowMs), 0), longestGapMs);
  const failed = setback.kind === "failure";
  const patience = {
    attempts: (before?.attempts ?? 0) + (failed ? 1 : 0),
    waitedMs: (before?.waitedMs ?? 0) + (failed ? 0 : gapMs),
    triedAtMs: nowMs,
    notBeforeMs: nowMs + (setback.retryAfterMs ?? DEFAULT_WAIT_MS),
  };
  if (patience.attempts >= MAX_ATTEMPTS) {
    return { next: "give-up", reason: `Gave up after three attempts: ${setback.reason}` };
  }
  if (patience.waitedMs >= MAX_WAITED_MS) {
    return { next: "give-up", reason: `Gave up after four hours of trying: ${setback.reason}` };
  }
  return { next: "retry", patience };
}

/** A clock that was set back ends the wait, which could otherwise last for years. */
export function isDue(
  patience: Pick<Patience, "triedAtMs" | "notBeforeMs"> | undefined,
  nowMs: number,
): boolean {
  return patience === undefined || nowMs >= patience.notBeforeMs || nowMs < patience.triedAtMs;
}
