import type { Clock, Database } from "@homeward/base";
import { DAY_MS } from "@homeward/base";

/** Waits are stored, so one absurd answer from a platform must not silence a channel for good. */
export const MAX_PLATFORM_WAIT_MS = DAY_MS;

/** Times before which something may not be asked. They are stored, so a restart keeps them. */
export interface Waits {
  /** The end of the scope's wait, unless it is over. */
  until(scope: string): number | undefined;
  hold(scope: string, untilMs: number): void;
}

interface Wait {
  scope: string;
  fromMs: number;
  untilMs: number;
}

export function createWaits(name: string, database: Database, clock: Clock): Waits {
  const stored = database.all<Wait>(
    "SELECT scope, from_ms AS fromMs, until_ms AS untilMs FROM waits WHERE channel = ?",
    name,
  );
  const waits = new Map(stored.map((wait) => [wait.scope, wait]));

  function until(scope: string): number | undefined {
    const wait = waits.get(scope);
    if (wait === undefined) return undefined;
    const nowMs = clock.now();
    if (nowMs >= wait.untilMs) {
      waits.delete(scope);
      return undefined;
    }
    // The clock was set back. The wait keeps its length, or it could last for years.
    if (nowMs < wait.fromMs) hold(scope, nowMs + wait.untilMs - wait.fromMs);
    return waits.get(scope)?.untilMs;
  }

  function hold(scope: string, untilMs: number): void {
    const wait = { scope, fromMs: clock.now(), untilMs: Math.ceil(untilMs) };
    // Memory first: a wait must be kept even when the disk refuses it.
    waits.set(scope, wait);
    database.transaction(() => {
      database.run("DELETE FROM waits WHERE channel = ? AND until_ms <= ?", name, wait.fromMs);
      database.run(
        "INSERT OR REPLACE INTO waits VALUES (?, ?, ?, ?)",
        name,
        scope,
        wait.fromMs,
        wait.untilMs,
      );
    });
  }

  return { until, hold };
}
