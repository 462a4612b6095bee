import { wakeAgent } from "../agents/wake-agent.ts";
import type { Core } from "../core.ts";
import { MAX_WAKE_ATTEMPTS } from "../limits.ts";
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
import { checkDirectory } from "../workspaces/check-directory.ts";
import { recordEnd, recordInterruption, recordStart } from "./record-turn.ts";
import { createRunningTurn } from "./running-turn.ts";
import { type Turn, textOf } from "./turn.ts";

type Step = { next: "go-on" | "rest" } | { next: "wait"; reason: string; forPlace?: true };

export const GO_ON: Step = { next: "go-on" };

/** Does the next thing that the session's queue needs. A throw means: try this step again later. */
export async function takeStep(core: Core, live: LiveSession): Promise<Step> {
  storeLastEnd(core, live);
  const first = core.turns.next(live.id);
  if (first === undefined) {
    if (live.clients.size === 0) endLive(core, live);
    return { next: "rest" };
  }
  if (first.state === "running") {
    core.writeBehind.commit(() => recordInterruption(core, first));
    return GO_ON;
  }
  return runNext(core, live, first);
}

async function runNext(core: Core, live: LiveSession, first: Turn): Promise<Step> {
  const session = core.sessions.require(live.id);
  let turn = first;
  try {
    if (!core.pool.has(live.id)) await checkDirectory(core, session);
    const held = first.relayed ? await core.hooks.holdReason(session) : undefined;
    const stale = core.pool.has(live.id) && (await core.hooks.takenOver(session));
    if (!isLive(core, live)) return GO_ON;
    if (stale) core.pool.sleep(live.id);
    if (held !== undefined) {
      // The checkout is the person's, so what they type themselves need not wait for it.
      const typed = core.turns.nextTyped(live.id);
      if (typed === undefined) return holdBack(core, live, held);
      turn = typed;
    }
    const agent = await wakeAgent(core, session, { unlessHeld: turn.relayed });
    if (isLive(core, live)) await giveTurn(core, live, { session, turn, agent });
    return GO_ON;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return error.code === "session_busy" ? GO_ON : afterFailedWake(live, turn, error);
  }
}

/** A hold can last for days, so it takes no place among the live agents. */
function holdBack(core: Core, live: LiveSession, reason: string): Step {
  core.pool.sleep(live.id);
  return { next: "wait", reason };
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

export function storeLastEnd(core: Core, live: LiveSession): void {
  const { unrecorded } = live;
  if (unrecorded === undefined) return;
  core.writeBehind.commit(() => recordEnd(core, unrecorded.turn, unrecorded.end));
  live.unrecorded = undefined;
}
