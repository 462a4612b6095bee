import { type Clock, describeError, type Log, SECOND_MS } from "@homeward/base";

const TICK_MS = 500;
const REST_AFTER_ERROR_MS = 10 * SECOND_MS;

interface Ticker {
  start(): void;
  /** Brings the next pass forward, if started. */
  nudge(): void;
  /** Starts no more passes, and waits for those that have begun. */
  stop(): Promise<void>;
}

/** Starts a pass on every tick without waiting for the last, which one slow request could stall. */
export function createTicker(clock: Clock, log: Log, pass: () => Promise<void>): Ticker {
  const passes = new Set<Promise<void>>();
  let cancel: (() => void) | undefined;

  function reschedule(delayMs: number): void {
    if (cancel === undefined) return;
    cancel();
    cancel = clock.after(delayMs, tick);
  }

  function rest(error: unknown): void {
    log.error({ error: describeError(error) }, "Conversations could not advance, and will retry");
    reschedule(REST_AFTER_ERROR_MS);
  }

  function tick(): void {
    reschedule(TICK_MS);
    const running: Promise<void> = pass()
      .catch(rest)
      .finally(() => passes.delete(running));
    passes.add(running);
  }

  return {
    start(): void {
      cancel ??= clock.after(0, tick);
    },
    nudge: () => reschedule(0),
    async stop(): Promise<void> {
      cancel?.();
      cancel = undefined;
      await Promise.all(passes);
    },
  };
}
