import { SECOND_MS } from "@homeward/base";

/** GitHub's times have no fractions, so something from later in the same second can look older. */
export function isSince(timeMs: number, sinceMs: number): boolean {
  return timeMs >= Math.floor(sinceMs / SECOND_MS) * SECOND_MS;
}

/** GitHub's times name a second, and until it is over more can happen under the same time. */
export function isSecondOver(timeMs: number, nowMs: number): boolean {
  return timeMs + SECOND_MS <= nowMs;
}
