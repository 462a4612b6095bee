import { describeError, isoTime, SECOND_MS } from "@homeward/base";
import type { ChannelContext, ChannelHealth } from "../channels/channel.ts";
import { createScheduler } from "../delivery/scheduler.ts";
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
  { clock, log, name }: Pick<ChannelContext, "clock" | "log" | "name">,
  { polling }: Pick<Platform, "polling">,
): Collector {
  const health: ChannelHealth = { problems: [] };
  const stopping = new AbortController();
  const scheduler = createScheduler(clock, log);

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

  return {
    async collectNow(): Promise<void> {
      // A long poll in flight brings whatever there is, and waiting for it would be a sleep.
      if (polling === undefined || scheduler.isRunning("collect")) return;
      await scheduler.run("collect", () => collect(false));
    },
    start(): void {
      if (polling === undefined) return;
      // Until one has succeeded, a poll that is held open would leave the status without good news.
      const next = (): Promise<void> => collect(health.lastGoodPollAt !== undefined);
      scheduler.repeat(() => scheduler.join("collect", next), {
        everyMs: () => Math.max(polling.intervalMs, health.problems[0] ? REST_AFTER_ERROR_MS : 0),
      });
    },
    stop(): Promise<void> {
      stopping.abort();
      return scheduler.stop();
    },
    health: () => health,
  };
}
