import { describeError, SECOND_MS } from "@homeward/base";
import type { ChannelContext } from "../channel-context.ts";
import type { Passes } from "./passes.ts";
import type { WebhookTarget } from "./webhooks/target.ts";

const CATCH_UP_MS = SECOND_MS;
/** The first webhook of a burst is looked at at once, and the rest together after this long. */
const BURST_MS = 2 * SECOND_MS;
/** Past this many, a webhook is dropped, and the next poll sees what it told. */
const MAX_TARGETS = 1000;

interface Schedule {
  start(): void;
  poll(): Promise<void>;
  /** Brings the next poll forward, if started. */
  nudge(): void;
  look(target: WebhookTarget): void;
  stop(): Promise<void>;
}

/** Runs the passes one at a time, each when it is due. */
export function createSchedule(
  { clock, log }: ChannelContext,
  passes: Passes,
  pollIntervalMs: number,
): Schedule {
  const timers = new Map<string, () => void>();
  const due = new Map<string, WebhookTarget>();
  /** Targets that were looked at just now, and whether they have been named again since. */
  const bursts = new Map<string, boolean>();
  let queue = Promise.resolve();
  let state: "new" | "started" | "stopped" = "new";
  let isNudged = false;

  function enqueue(pass: () => Promise<void>): Promise<void> {
    queue = queue
      .then(() => (state === "stopped" ? undefined : pass()))
      .catch((error) => log.error({ error: describeError(error) }, "A pass failed"));
    return queue;
  }

  function setTimer(name: string, delayMs: number, run: () => void): void {
    timers.get(name)?.();
    if (state === "stopped") return;
    const cancel = clock.after(delayMs, () => {
      timers.delete(name);
      run();
    });
    timers.set(name, cancel);
  }

  function repeat(name: "poll" | "catchUp", firstMs: number, everyMs: number): void {
    setTimer(name, firstMs, async () => {
      await enqueue(passes[name]);
      repeat(name, everyMs, everyMs);
    });
  }

  function lookAtDue(): Promise<void> {
    const targets = [...due.values()];
    due.clear();
    return passes.look(targets);
  }

  function look(target: WebhookTarget): void {
    const key = target.head ?? `${target.repository}#${target.number}`;
    if (bursts.has(key)) {
      bursts.set(key, true);
      return;
    }
    if (bursts.size >= MAX_TARGETS) return;
    if (due.size === 0) setTimer("look", 0, () => enqueue(lookAtDue));
    due.set(key, target);
    bursts.set(key, false);
    setTimer(`burst ${key}`, BURST_MS, () => {
      const isNamedAgain = bursts.get(key);
      bursts.delete(key);
      if (isNamedAgain) look(target);
    });
  }

  return {
    start(): void {
      state = "started";
      repeat("poll", 0, pollIntervalMs);
      repeat("catchUp", CATCH_UP_MS, CATCH_UP_MS);
    },
    poll: () => enqueue(passes.poll),
    nudge(): void {
      if (state !== "started" || isNudged) return;
      isNudged = true;
      enqueue(() => {
        isNudged = false;
        return passes.poll();
      });
    },
    look,
    stop(): Promise<void> {
      state = "stopped";
      for (const cancel of timers.values()) cancel();
      return queue;
    },
  };
}
