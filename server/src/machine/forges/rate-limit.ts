import { HOUR_MS } from "@homeward/base";

/** No forge's limit lasts longer, so this also serves where a refusal names no end. */
const LONGEST_WAIT_MS = HOUR_MS;

/** The waits that forges have asked for, by host. */
export interface RateLimits {
  wait(host: string, until?: number): void;
  isWaiting(host: string): boolean;
}

export function createRateLimits(now: () => number): RateLimits {
  const ends = new Map<string, number>();
  return {
    wait(host, until = Number.POSITIVE_INFINITY) {
      ends.set(host, Math.min(until, now() + LONGEST_WAIT_MS));
    },
    isWaiting(host) {
      const leftMs = (ends.get(host) ?? 0) - now();
      // More than the longest wait means that our clock was set back.
      return leftMs > 0 && leftMs <= LONGEST_WAIT_MS;
    },
  };
}
