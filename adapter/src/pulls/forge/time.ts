import type { Clock } from "@homeward/base";
import { SECOND_MS } from "@homeward/base";
import { z } from "zod";

/** A time in a forge's answer, as milliseconds since the epoch. */
export const timeShape = z.iso.datetime({ offset: true }).transform(Date.parse);

export interface ForgeClock {
  /** Call it with the headers of each answer, as it arrives. */
  note(headers: Headers, sentAtMs: number): void;
  timeAt(ourMs: number): number;
}

/**
 * Learns how far a forge's clock is from ours. An answer's `Date` names a second that overlaps the
 * request, so each answer narrows the range that the difference lies in.
 */
export function createForgeClock(clock: Clock): ForgeClock {
  let [leastMs, mostMs] = [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY];
  return {
    note(headers: Headers, sentAtMs: number): void {
      const dateMs = Date.parse(headers.get("date") ?? "");
      if (Number.isNaN(dateMs)) return;
      const [least, most] = [dateMs - clock.now(), dateMs + SECOND_MS - sentAtMs];
      const hasMoved = least > mostMs || most < leastMs;
      leastMs = hasMoved ? least : Math.max(leastMs, least);
      mostMs = hasMoved ? most : Math.min(mostMs, most);
    },
    // The earliest that it can have been, since a start that is too late loses comments.
    timeAt: (ourMs) => (leastMs <= 0 && mostMs >= 0 ? ourMs : ourMs + leastMs),
  };
}

/** What our clock read when the forge's read `forgeMs`. */
export function ourTimeAt({ timeAt }: Pick<ForgeClock, "timeAt">, forgeMs: number): number {
  return forgeMs - timeAt(0);
}

/** A forge's times have no fractions, so something from later in the same second can look older. */
export function isSince(timeMs: number, sinceMs: number): boolean {
  return timeMs >= Math.floor(sinceMs / SECOND_MS) * SECOND_MS;
}

/** A forge's times name a second, and until it is over more can happen under the same time. */
export function isSecondOver(timeMs: number, nowMs: number): boolean {
  return timeMs + SECOND_MS <= nowMs;
}
