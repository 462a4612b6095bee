import { describeError } from "@homeward/base";
import type { Core } from "../core.ts";
import { QUEUE_RETRY_MS } from "../limits.ts";
import { isLive, type LiveSession } from "../sessions/live-session.ts";
import { GO_ON, takeStep } from "./queue-step.ts";

/**
 * Runs the session's turns one at a time, and closes it once it has neither turns nor clients. Each
 * step starts from what is stored, so recovery from a crash or a failed write is just another step.
 */
export function advanceQueue(core: Core, live: LiveSession): void {
  if (!isLive(core, live)) return;
  const wasAtRest = live.queue === "at-rest";
  live.queue = "again";
  if (wasAtRest) advance(core, live);
}

async function advance(core: Core, live: LiveSession): Promise<void> {
  const lastReason = live.waiting?.reason;
  live.waiting?.cancelRetry();
  live.waiting = undefined;
  let step = GO_ON;
  while (isLive(core, live) && (step.next === "go-on" || live.queue === "again")) {
    live.queue = "advancing";
    step = await takeStep(core, live).catch((error: unknown) => ({
      next: "wait",
      reason: `The turn cannot go on for now: ${describeError(error)}`,
    }));
  }
  live.queue = "at-rest";
  if (!isLive(core, live)) return;
  core.catalog.changed(live.id);
  if (step.next !== "wait") return;
  const { reason, forPlace = false } = step;
  if (reason !== lastReason) core.log.warn({ sessionId: live.id, reason }, "A turn has to wait");
  const retryNow = (): void => advanceQueue(core, live);
  const cancelRetry = core.clock.after(QUEUE_RETRY_MS, retryNow);
  live.waiting = { reason, forPlace, retryNow, cancelRetry };
}
