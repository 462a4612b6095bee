import type { Schemas } from "@homeward/sdk";
import { recordOf, stringOf } from "./fields.ts";
import { answerPermission, applyUpdate, askPermission, type Step } from "./steps.ts";

type SessionEvent = Schemas["SessionEvent"];

export interface Turn {
  promptId: string;
  /** Missing when the daemon no longer has the turn's first events. */
  prompt?: { text: string; relayed: boolean; background?: true };
  state: "queued" | "running" | "completed" | "failed" | "cancelled";
  /** Why it failed, was cancelled, or stopped before it was done. */
  cause: string;
  steps: Step[];
}

type Change = (turn: Turn, data: SessionEvent["data"]) => Partial<Turn>;

const CHANGES = new Map<string, Change>(
  Object.entries<Change>({
    turn_admitted: (_, { text, relayed, background }) => ({
      prompt: {
        text: stringOf(text),
        relayed: relayed === true,
        ...(background === true && { background }),
      },
      state: "queued",
    }),
    turn_started: ({ steps }, { attempt }) => ({
      state: "running",
      steps: Number(attempt) > 1 ? [...steps, { kind: "restart" }] : steps,
    }),
    session_update: ({ steps }, { update }) => ({ steps: applyUpdate(steps, recordOf(update)) }),
    permission_request: ({ steps }, data) => ({ steps: askPermission(steps, data) }),
    permission_resolved: ({ steps }, data) => ({ steps: answerPermission(steps, data) }),
    turn_complete: (_, { stopReason }) => endedBy(stringOf(stopReason)),
    turn_error: (_, { message }) => ({ state: "failed", cause: stringOf(message) }),
    turn_cancelled: (_, { reason }) => ({ state: "cancelled", cause: stringOf(reason) }),
  }),
);

/** Folds one event into the transcript. Turns that it does not touch stay the same objects. */
export function applyEvent(turns: Turn[], { type, promptId, data }: SessionEvent): Turn[] {
  const change = CHANGES.get(type);
  if (change === undefined) return turns;
  // What an agent says between turns belongs with the last one that ran.
  const index = turns.findLastIndex((turn) =>
    promptId === undefined ? turn.state !== "queued" : turn.promptId === promptId,
  );
  const known = turns[index];
  if (known !== undefined) return turns.with(index, { ...known, ...change(known, data) });
  if (promptId === undefined) return turns;
  const turn: Turn = { promptId, state: "running", cause: "", steps: [] };
  return [...turns, { ...turn, ...change(turn, data) }];
}

function endedBy(stopReason: string): Partial<Turn> {
  if (stopReason === "cancelled") return { state: "cancelled" };
  return { state: "completed", cause: stopReason === "end_turn" ? "" : stopReason };
}
