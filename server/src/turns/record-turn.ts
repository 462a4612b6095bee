import { isoTime } from "@homeward/base";
import { MAX_RESENDS } from "../limits.ts";
import type { Store } from "../store/store.ts";
import type { Turn, TurnEnd } from "../store/turn.ts";
import { ENDED_BY_STOP } from "./background-turn.ts";
import { liftHolds, placeHold } from "./holds.ts";
import type { LiveSession } from "./live-sessions.ts";
import { usageOf } from "./turn-outcome.ts";

// Each of these changes a turn and says so in the transcript, inside the caller's transaction.

/** Committed before the agent is sent anything, so that a repeat is always known to be one. */
export function recordStart(store: Store, turn: Turn): Turn {
  const attempts = turn.attempts + 1;
  store.turns.start(turn);
  store.sessions.noteHistory(turn.sessionId, "unsure");
  store.transcript.append(turn.sessionId, "turn_started", { attempt: attempts }, turn.id);
  return { ...turn, state: "running", attempts };
}

export function recordEnd(store: Store, turn: Turn, ending: TurnEnd): void {
  const { sessionId, id } = turn;
  const end = turn.attempts > 0 ? recordAttempt(store, turn, ending) : ending;
  store.turns.end(turn, end);
  switch (end.state) {
    case "completed": {
      const { metered, stopReason } = end;
      const used = metered && usageOf(metered, metered.spent && store.turns.lastSpent(sessionId));
      if (used) store.turns.setUsage(turn, used);
      const usage = used && { tokens: used.tokens, cost: used.cost };
      store.transcript.append(sessionId, "turn_complete", { stopReason, usage }, id);
      return;
    }
    case "failed": {
      const { error: message, cause } = end;
      const retryAt = end.retryAt === undefined ? undefined : isoTime(end.retryAt);
      store.transcript.append(sessionId, "turn_error", { message, cause, retryAt }, id);
      return;
    }
    case "cancelled":
      store.transcript.append(
        sessionId,
        "turn_cancelled",
        { reason: end.error, cause: end.cause },
        id,
      );
      return;
  }
}

/** Keeps what a turn that reached its agent shows of that agent, and adds the time to try again. */
function recordAttempt(store: Store, turn: Turn, end: TurnEnd): TurnEnd {
  const session = store.sessions.require(turn.sessionId);
  endLooseEnds(store, turn);
  if (end.state === "failed") {
    const hold = placeHold(store.holds, session, end);
    // An agent need not have stored a prompt that its model never took.
    if (end.hasOutput !== false) store.sessions.noteHistory(session.id, "kept");
    if (hold !== undefined) return { ...end, retryAt: hold.retryAt };
  }
  if ("resultText" in end && !turn.background) liftHolds(store.holds, session);
  store.sessions.noteHistory(session.id, "kept");
  return end;
}

/** For a turn that was running when the last daemon stopped. */
export function recordInterruption(store: Store, turn: Turn): void {
  if (turn.background) {
    recordEnd(store, turn, { state: "cancelled", error: ENDED_BY_STOP });
    return;
  }
  if (turn.attempts > MAX_RESENDS) {
    const error = `The daemon stopped during this turn ${turn.attempts} times, so it was not sent again.`;
    recordEnd(store, turn, { state: "failed", cause: "unknown", error });
    return;
  }
  recordRequeue(store, turn);
}

export function recordRequeue(store: Store, turn: Turn): void {
  endLooseEnds(store, turn);
  // No stored output is no proof: a crash loses the last of it, and an agent can outlive the daemon.
  store.sessions.noteHistory(turn.sessionId, "kept");
  store.turns.requeue(turn);
}

function endLooseEnds(store: Store, { sessionId, id }: Turn): void {
  store.toolCalls.endAll(id);
  for (const requestId of store.transcript.unresolvedPermissions(id)) {
    const resolution = { requestId, outcome: { outcome: "cancelled" } };
    store.transcript.append(sessionId, "permission_resolved", resolution, id);
  }
}

/** Commits the end of the turn that last ran, if the disk has not taken it yet. */
export function storeLastEnd(store: Store, live: LiveSession): void {
  const { unrecorded } = live;
  if (unrecorded === undefined) return;
  const { turn, end, endedAt } = unrecorded;
  store.writeBehind.commit(() => {
    recordEnd(store, turn, end);
    if (endedAt !== undefined) store.sessions.setTurnEnded(live.id, endedAt);
  });
  live.unrecorded = undefined;
}
