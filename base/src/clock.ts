/** Time, passed in so that a simulation can run on a virtual clock. */
export interface Clock {
  /** Milliseconds since the epoch. It can jump either way, and a sleeping laptop makes it leap. */
  now(): number;
  /** Calls `run` once after `delayMs`. Returns a function that cancels the call. */
  after(delayMs: number, run: () => void): () => void;
}

export const systemClock: Clock = {
  now: () => Date.now(),
  after(delayMs: number, run: () => void): () => void {
    const timer = setTimeout(run, delayMs);
    return () => clearTimeout(timer);
  },
};

export const SECOND_MS = 1000;
export const MINUTE_MS = 60 * SECOND_MS;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

export function isoTime(timeMs: number): string {
  return new Date(timeMs).toISOString();
}

/** The result of `work`, or nothing if it takes longer than `limitMs`. The work itself goes on. */
export function within<Result>(
  clock: Clock,
  limitMs: number,
  work: Promise<Result>,
): Promise<Result | undefined> {
  return new Promise((resolve, reject) => {
    const cancelDeadline = clock.after(limitMs, () => resolve(undefined));
    work.finally(cancelDeadline).then(resolve, reject);
  });
}
