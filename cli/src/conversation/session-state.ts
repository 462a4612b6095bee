import type { Schemas } from "@homeward/sdk";
import type { PermissionRequest } from "./permission-question.ts";

type SessionEvent = Schemas["SessionEvent"];

const TURN_ENDINGS = new Set(["turn_complete", "turn_error", "turn_cancelled"]);
/** A very long turn pushes its own admission out of the transcript. */
const SIGNS_OF_A_TURN = new Set(["turn_admitted", "session_update", "permission_request"]);

/** What a session is waiting for, as its events tell it. */
export interface SessionState {
  pendingTurns: Set<string>;
  /** Oldest first. */
  requests: PermissionRequest[];
}

export function endsTurn({ type }: SessionEvent): boolean {
  return TURN_ENDINGS.has(type);
}

export function applyEvent(state: SessionState, event: SessionEvent): void {
  const { type, data, promptId = "" } = event;
  if (promptId !== "" && SIGNS_OF_A_TURN.has(type)) state.pendingTurns.add(promptId);
  if (endsTurn(event)) state.pendingTurns.delete(promptId);
  if (type === "permission_request") state.requests.push(data as PermissionRequest);
  if (type === "permission_resolved") {
    state.requests = state.requests.filter(({ requestId }) => requestId !== data.requestId);
  }
  // A crash leaves its turn's requests without an answer, and they can no longer be given one.
  if (type === "turn_started" || state.pendingTurns.size === 0) state.requests = [];
}
