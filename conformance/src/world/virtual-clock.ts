import { setImmediate } from "node:timers/promises";
import type { Clock } from "@homeward/base";

export interface VirtualClock extends Clock {
  /** Lets time pass. Each timer runs at its own time, and the work that it starts is awaited. */
  advance(durationMs: number): Promise<void>;
  /** Moves the time and runs no timer, as when a laptop sleeps or the clock is set. */
  jump(durationMs: number): void;
}

interface Timer {
  dueAtMs: number;
  run(): void;
}

/** Nothing in a world waits on real I/O, so all work that can go on is done in one turn of the loop. */
export function untilQuiet(): Promise<void> {
  return setImmediate();
}

export function createVirtualClock(startMs: number): VirtualClock {
  let nowMs = startMs;
  const timers = new Set<Timer>();

  /** Of timers due together, the one set first. */
  function nextDue(byMs: number): Timer | undefined {
    let next: Timer | undefined;
    for (const timer of timers) {
      if (timer.dueAtMs <= byMs && timer.dueAtMs < (next?.dueAtMs ?? Infinity)) next = timer;
    }
    return next;
  }

  return {
    now: () => nowMs,
    after(delayMs: number, run: () => void): () => void {
      const timer = { dueAtMs: nowMs + Math.max(0, delayMs), run };
      timers.add(timer);
      return () => void timers.delete(timer);
    },
    async advance(durationMs: number): Promise<void> {
      const endMs = nowMs + durationMs;
      await untilQuiet();
      for (let timer = nextDue(endMs); timer !== undefined; timer = nextDue(endMs)) {
        timers.delete(timer);
        nowMs = Math.max(nowMs, timer.dueAtMs);
        timer.run();
        await untilQuiet();
      }
      nowMs = Math.max(nowMs, endMs);
    },
    jump(durationMs: number): void {
      nowMs += durationMs;
    },
  };
}
