import { describeError } from "@homeward/base";
import { wakeAgent } from "../agents/wake-agent.ts";
import type { Core } from "../core.ts";
import { MAX_WAKE_ATTEMPTS, QUEUE_RETRY_MS } from "../limits.ts";
import { logFailure } from "../log-failure.ts";
import type { Agent } from "../ports.ts";
import { Refusal } from "../refusal.ts";
import {
  endLive,
  isLive,
  type LiveSession,
  withdrawPermissions,
} from "../sessions/live-session.ts";
import type { Session } from "../sessions/session.ts";
import { recordEnd, recordInterruption, recordStart } from "./record-turn.ts";
import { createRunningTurn } from "./running-turn.ts";
import { type Turn, textOf } from "./turn.ts";

type Step = { next: "go-on" | "rest" } | { next: "wait"; reason: string; forPlace?: true };

const GO_ON: Step = { next: "go-on" };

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

async function takeStep(core: Core, live: LiveSession): Promise<Step> {
  const { unrecorded } = live;
  if (unrecorded !== undefined) {
    core.writeBehind.commit(() => recordEnd(core, unrecorded.turn, unrecorded.end));
    live.unrecorded = undefined;
  }
  const first = core.turns.next(live.id);
  if (first === undefined) {
    if (live.clients.size === 0) endLive(core, live);
    return { next: "rest" };
  }
  if (first.state === "running") {
    core.writeBehind.commit(() => recordInterruption(core, first));
    return GO_ON;
  }
  const session = core.sessions.require(live.id);
  const held = first.relayed ? await core.hooks.holdReason(session) : undefined;
  const stale = core.pool.has(live.id) && (await core.hooks.takenOver(session));
  if (!isLive(core, live)) return GO_ON;
  if (stale) core.pool.sleep(live.id);
  if (held === undefined) return runTurn(core, live, session, first);

  // The checkout is the person's, so what they type themselves need not wait for it.
  const typed = core.turns.nextTyped(live.id);
  if (typed !== undefined) return runTurn(core, live, session, typed);
  core.pool.sleep(live.id);
  return { next: "wait", reason: held };
}

async function runTurn(core: Core, live: LiveSession, session: Session, turn: Turn): Promise<Step> {
  let agent: Agent;
  try {
    agent = await wakeAgent(core, session, { unlessHeld: turn.relayed });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.message === core.hooks.heldFor(session.id)) return GO_ON;
    return afterFailedWake(live, turn, error);
  }
  if (isLive(core, live)) await giveTurn(core, live, { session, turn, agent });
  // The session may have closed while the wake was still looking at its directory.
  else if (!core.live.has(live.id)) core.pool.sleep(live.id);
  return GO_ON;
}

async function giveTurn(
  core: Core,
  live: LiveSession,
  { session, agent, turn: queued }: { session: Session; turn: Turn; agent: Agent },
): Promise<void> {
  const turn = core.writeBehind.commit(() => recordStart(core, queued));
  live.failedWakes = 0;
  core.catalog.changed(live.id);
  logFailure(core.log, "The start of a turn could not be looked over", () =>
    core.hooks.turnStarted(session, { text: textOf(turn), relayed: turn.relayed }),
  );
  live.running = createRunningTurn(core, { live, session, turn, agent });
  live.unrecorded = { turn, end: await live.running.run() };
  live.running = undefined;
  withdrawPermissions(live);
  if (core.stopping) return;
  await logFailure(core.log, "The end of a turn could not be looked over", () =>
    core.hooks.turnEnded(session),
  );
}

/** Only tries that were really made count, so neither a wait for room nor a day asleep fails a turn. */
function afterFailedWake(live: LiveSession, turn: Turn, refusal: Refusal): Step {
  const reason = refusal.message;
  if (refusal.code === "session_limit_exceeded") return { next: "wait", reason, forPlace: true };
  if (refusal.code !== "storage_unavailable") live.failedWakes += 1;
  if (refusal.reversible && live.failedWakes < MAX_WAKE_ATTEMPTS) return { next: "wait", reason };
  live.failedWakes = 0;
  live.unrecorded = { turn, end: { state: "failed", error: reason } };
  return GO_ON;
}
