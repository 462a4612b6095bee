import { type Core, type CoreOptions, createCore } from "./core.ts";
import type { Conversations, Message } from "./message.ts";
import { createTicker } from "./ticker.ts";

/** One session for each thread, and each final reply posted at most once. It knows no commands. */
export function createConversations(options: CoreOptions): Conversations {
  const core: Core = createCore(options, {
    adviceOnLostSession: () => undefined,
    onDead(): void {},
    forgetIdleSince(timeMs: number): void {
      for (const thread of core.threads.unusedSince(timeMs)) core.threads.remove(thread);
    },
  });
  const ticker = createTicker(options.context.clock, options.context.log, core.advance);
  return {
    accept(message: Message): void {
      core.admit({ message, thread: message.thread, stage: { state: "queued" } });
      ticker.nudge();
    },
    advance: core.advance,
    progress: core.progress,
    start: ticker.start,
    stop: ticker.stop,
  };
}
