import { describeError, isoTime, SECOND_MS } from "@homeward/base";
import type { ChannelContext, ChannelHealth } from "../channel-context.ts";
import type { Platform } from "./platform.ts";

const REST_AFTER_ERROR_MS = 5 * SECOND_MS;

/** Asks a platform for its messages, one request at a time. */
interface Collector {
  collectNow(): Promise<void>;
  start(): void;
  stop(): Promise<void>;
  health(): ChannelHealth;
}

export function createCollector(
  { clock, log, name }: ChannelContext,
  { polling }: Platform,
): Collector {
  const health: ChannelHealth = { problems: [] };
  const stopping = new AbortController();
  let inFlight: Promise<void> | undefined;
  let cancelTimer: (() => void) | undefined;

  async function collect(mayWait: boolean): Promise<void> {
    health.lastPollAt = isoTime(clock.now());
    try {
      await polling?.collect({ mayWait, signal: stopping.signal });
      health.lastGoodPollAt = isoTime(clock.now());
      health.problems = [];
    } catch (error) {
      const problem = describeError(error);
      if (stopping.signal.aborted || health.problems[0] === problem) return;
      health.problems = [problem];
      log.warn({ channel: name, problem }, "A channel cannot read its messages");
    }
  }

  function begin(mayWait: boolean): Promise<void> {
    inFlight ??= collect(mayWait).finally(() => {
      inFlight = undefined;
    });
    return inFlight;
  }

  function collectAfter(delayMs: number): void {
    if (polling === undefined || stopping.signal.aborted) return;
    cancelTimer = clock.after(delayMs, async () => {
      await begin(true);
      collectAfter(
        Math.max(polling.intervalMs, health.problems.length > 0 ? REST_AFTER_ERROR_MS : 0),
      );
    });
  }

  return {
    async collectNow(): Promise<void> {
      // A long poll in flight brings whatever there is, and waiting for it would be a sleep.
      if (polling !== undefined && inFlight === undefined) await begin(false);
    },
    start: () => collectAfter(0),
    async stop(): Promise<void> {
      stopping.abort();
      cancelTimer?.();
      await inFlight;
    },
    health: () => health,
  };
}
