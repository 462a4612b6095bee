import type { Clock } from "@homeward/base";

/** So many requests at once for each key, and then one more for each `refillMs` that passes. */
export interface Allowance {
  has(key: string): boolean;
  /** It may overdraw, so that a read which has begun can end. */
  spend(key: string): void;
}

export function createAllowance(clock: Clock, burst: number, refillMs: number): Allowance {
  const accounts = new Map<string, { spent: number; atMs: number }>();

  function spent(key: string): number {
    const { spent = 0, atMs = 0 } = accounts.get(key) ?? {};
    return Math.max(spent - Math.abs(clock.now() - atMs) / refillMs, 0);
  }

  return {
    has: (key) => spent(key) + 1 <= burst,
    spend(key: string): void {
      const account = { spent: spent(key) + 1, atMs: clock.now() };
      accounts.delete(key);
      // Those that were spent from longest ago come first.
      for (const other of accounts.keys()) {
        if (spent(other) > 0) break;
        accounts.delete(other);
      }
      accounts.set(key, account);
    },
  };
}
