import type { Core } from "../core.ts";
import { MAX_RESENDS } from "../limits.ts";
import type { Turn, TurnEnd } from "./turn.ts";

// Each of these changes a turn and says so in the transcript, inside the caller's transaction.

/** Committed before the agent is sent anything, so that a repeat is always known to be one. */
export function recordStart(core: Core, turn: Turn): Turn {
  const attempts = turn.attempts + 1;
  core.turns.start(turn);
  core.sessions.noteHistory(turn.sessionId, "unsure");
  core.transcript.append(turn.sessionId, "turn_started", { attempt: attempts }, turn.id);
  return { ...turn, state: "running", attempts };
}

export function recordEnd(core: Core, turn: Turn, end: TurnEnd): void {
  const { sessionId, id } = turn;
  if (turn.attempts > 0) {
    endLooseEnds(core, turn);
    core.sessions.noteHistory(sessionId, "kept");
  }
  core.turns.end(turn, end);
  switch (end.state) {
    case "completed":
      core.transcript.append(sessionId, "turn_complete", { stopReason: end.stopReason }, id);
      return;
    case "failed":
      core.transcript.append(sessionId, "turn_error", { message: end.error }, id);
      return;
    case "cancelled":
      core.transcript.append(sessionId, "turn_cancelled", { reason: end.error }, id);
      return;
  }
}

/** For a turn that was running when the last daemon stopped. */
export function recordInterruption(core: Core, turn: Turn): void {
  if (turn.attempts > MAX_RESENDS) {
    const error = `The daemon stopped during this turn ${turn.attempts} times, so it was not sent again.`;
    recordEnd(core, turn, { state: "failed", error });
    return;
  }
  endLooseEnds(core, turn);
  core.turns.requeue(turn);
}

function endLooseEnds(core: Core, { sessionId, id }: Turn): void {
  core.toolCalls.endAll(id, core.clock.now());
  for (const requestId of core.transcript.unresolvedPermissions(id)) {
    const resolution = { requestId, outcome: { outcome: "cancelled" } };
    core.transcript.append(sessionId, "permission_resolved", resolution, id);
  }
}
