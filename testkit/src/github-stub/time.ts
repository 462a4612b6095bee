import { isoTime, SECOND_MS } from "@homeward/base";

/** GitHub keeps time to the second. */
export function wholeSecondMs(timeMs: number): number {
  return Math.floor(timeMs / SECOND_MS) * SECOND_MS;
}

export function timestamp(timeMs: number | undefined): string | null {
  return timeMs === undefined ? null : `${isoTime(timeMs).slice(0, -5)}Z`;
}

/** Whether a `since` filter lets a time through: it is inclusive, and to the second. */
export function isSince(timeMs: number, since: string | null | undefined): boolean {
  return !since || wholeSecondMs(timeMs) >= wholeSecondMs(Date.parse(since));
}
