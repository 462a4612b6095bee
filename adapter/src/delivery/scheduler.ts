import { type Clock, describeError, type Log, SECOND_MS, within } from "@homeward/base";
import pLimit from "p-limit";

const REST_AFTER_ERROR_MS = 10 * SECOND_MS;

interface Rhythm {
  everyMs(): number;
  /** A pass begins without waiting for the last, which one slow request could stall. */
  overlaps?: boolean;
}

/** Runs a channel's work in lines. A line's work never overlaps, and a slow line holds up no other. */
export interface Scheduler {
  /** Runs `work` after all that is in the line. */
  run<Result>(line: string, work: () => Promise<Result>): Promise<Result>;
  /** Runs `work` if the line is free, and else only waits for the line. */
  join(line: string, work: () => Promise<void>): Promise<void>;
  isRunning(line: string): boolean;
  /** Runs `pass` now, and again and again. Returns a function that brings the next one forward. */
  repeat(pass: () => Promise<unknown>, rhythm: Rhythm): () => void;
  after(delayMs: number, run: () => void): () => void;
  isStopped(): boolean;
  /** Cancels the timers, and waits for the work in hand. */
  stop(): Promise<void>;
}

export function createScheduler(clock: Clock, log: Log): Scheduler {
  const lines = new Map<string, Promise<unknown>>();
  const inHand = new Set<Promise<unknown>>();
  const timers = new Set<() => void>();
  let isStopped = false;

  function track<Result>(work: Promise<Result>): Promise<Result> {
    const tracked = work.finally(() => inHand.delete(tracked));
    inHand.add(tracked);
    return tracked;
  }

  function run<Result>(line: string, work: () => Promise<Result>): Promise<Result> {
    const running: Promise<Result> = track(lines.get(line)?.then(work, work) ?? work()).finally(
      () => lines.get(line) === running && lines.delete(line),
    );
    lines.set(line, running);
    return running;
  }

  function after(delayMs: number, work: () => void): () => void {
    if (isStopped) return () => {};
    const cancel = clock.after(delayMs, () => {
      timers.delete(cancel);
      work();
    });
    timers.add(cancel);
    return () => timers.delete(cancel) && cancel();
  }

  function repeat(pass: () => Promise<unknown>, { everyMs, overlaps }: Rhythm): () => void {
    let cancel = after(0, tick);
    let state: "idle" | "running" | "wanted again" = "idle";

    function dueIn(delayMs: number): void {
      cancel();
      cancel = after(delayMs, tick);
    }

    async function tick(): Promise<void> {
      if (overlaps) dueIn(everyMs());
      else state = "running";
      try {
        await track(pass());
        if (!overlaps) dueIn(state === "wanted again" ? 0 : everyMs());
      } catch (error) {
        log.error({ error: describeError(error) }, "A channel's work failed, and is tried again");
        dueIn(Math.max(everyMs(), REST_AFTER_ERROR_MS));
      }
      state = "idle";
    }

    return () => {
      if (state === "idle") dueIn(0);
      else state = "wanted again";
    };
  }

  return {
    ...{ run, repeat, after },
    join: async (line, work) => void (await (lines.get(line) ?? run(line, work))),
    isRunning: (line) => lines.has(line),
    isStopped: () => isStopped,
    async stop(): Promise<void> {
      isStopped = true;
      for (const cancel of timers) cancel();
      while (inHand.size > 0) await Promise.allSettled(inHand);
    },
  };
}

export type Slots = <Result>(work: () => Promise<Result>) => Promise<Result>;

/**
 * Lets so many calls run at once, in the order asked. One that outlasts `holdMs` goes on without its
 * slot, so that no number of slow calls can keep a quick one waiting for their end.
 */
export function createSlots(clock: Clock, count: number, holdMs: number): Slots {
  const limit = pLimit(count);
  return (work) =>
    new Promise((resolve, reject) => {
      limit(() => within(clock, holdMs, work().then(resolve, reject)));
    });
}

/** Like `Promise.all`, but a failure is reported only when the rest have ended too. */
export async function allEnded(work: Promise<unknown>[]): Promise<void> {
  for (const result of await Promise.allSettled(work)) {
    if (result.status === "rejected") throw result.reason;
  }
}
