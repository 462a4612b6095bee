import { setImmediate } from "node:timers/promises";

/** Everything in a test daemon runs on promises, so one turn of the event loop finishes it. */
export const settle = () => setImmediate();

export function createTestClock() {
  const timers = new Set<{ dueMs: number; run(): void }>();
  let elapsedMs = 0;
  let offsetMs = Date.parse("2026-11-04T09:00:00Z");
  return {
    now: () => offsetMs + elapsedMs,
    after(delayMs: number, run: () => void) {
      const timer = { dueMs: elapsedMs + delayMs, run };
      timers.add(timer);
      return () => void timers.delete(timer);
    },
    timerCount: () => timers.size,
    dropTimers: () => timers.clear(),
    /** Moves the time of day and no timer, as a correction or a sleeping laptop does. */
    jump(byMs: number) {
      offsetMs += byMs;
    },
    async advance(byMs: number) {
      const endMs = elapsedMs + byMs;
      for (;;) {
        await settle();
        const [timer] = [...timers].sort((a, b) => a.dueMs - b.dueMs);
        if (timer === undefined || timer.dueMs > endMs) break;
        timers.delete(timer);
        elapsedMs = timer.dueMs;
        timer.run();
      }
      elapsedMs = endMs;
    },
  };
}
