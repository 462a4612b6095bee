import type { Schemas } from "@homeward/sdk";
import { recordOf, stringOf } from "./fields.ts";
import { answerPermission, applyUpdate, askPermission, endSteps, type Step } from "./steps.ts";

type SessionEvent = Schemas["SessionEvent"];

type Ending = "completed" | "failed" | "refused" | "cut_off" | "cancelled" | "withdrawn";

export interface Turn {
  promptId: string;
  /** Missing when the daemon no longer has the turn's first events. */
  prompt?: { text: string; relayed: boolean; background: boolean };
  state: "queued" | "running" | Ending;
  /** The agent was given the prompt. */
  hasStarted: boolean;
  /** Why it did not complete, in the daemon's words. */
  reason: string;
  usage?: Schemas["Usage"] | undefined;
  steps: Step[];
}

type Change = (turn: Turn, data: Record<string, unknown>) => Partial<Turn>;

/** By a turn's cause, or by its stop reason: release 0.1.0 stored each of these as complete. */
const ENDINGS = new Map<unknown, Ending>([
  ["end_turn", "completed"],
  ["refused", "refused"],
  ["refusal", "refused"],
  ["cut_off", "cut_off"],
  ["cancelled", "cancelled"],
  ["withdrawn", "withdrawn"],
]);

const CHANGES = new Map<string, Change>(
  Object.entries<Change>({
    turn_admitted: (_, { text, relayed, background }) => ({
      prompt: { text: stringOf(text), relayed: relayed === true, background: background === true },
      state: "queued",
      hasStarted: false,
    }),
    turn_started: ({ steps }, { attempt }) => ({
      state: "running",
      hasStarted: true,
      steps: Number(attempt) > 1 ? [...endSteps(steps), { kind: "restart" }] : steps,
    }),
    session_update: ({ steps }, { update }) => ({ steps: applyUpdate(steps, recordOf(update)) }),
    permission_request: ({ steps }, data) => ({ steps: askPermission(steps, data) }),
    permission_resolved: ({ steps }, data) => ({ steps: answerPermission(steps, data) }),
    turn_complete: (turn, { stopReason, usage }) => ({
      ...end(turn, ENDINGS.get(stopReason) ?? "cut_off", ENDINGS.has(stopReason) ? "" : stopReason),
      usage: usage as Turn["usage"],
    }),
    turn_error: (turn, { cause, message }) => end(turn, ENDINGS.get(cause) ?? "failed", message),
    turn_cancelled: (turn, { cause, reason }) =>
      end(turn, ENDINGS.get(cause) ?? "cancelled", reason),
  }),
);

/**
 * Folds one event into the transcript, which is in the order that turns ran, with the queue last.
 * Turns that it does not touch stay the same objects.
 */
export function applyEvent(turns: Turn[], { type, promptId, data }: SessionEvent): Turn[] {
  const change = CHANGES.get(type);
  if (change === undefined) return turns;
  // What an agent says between turns belongs with the last one that ran.
  const index = turns.findLastIndex((turn) =>
    promptId === undefined ? turn.hasStarted : turn.promptId === promptId,
  );
  const known = turns[index] ?? (promptId === undefined ? undefined : unknownTurn(promptId));
  if (known === undefined) return turns;
  const turn = { ...known, ...change(known, data) };
  if (turn.state === "queued") return index === -1 ? [...turns, turn] : turns.with(index, turn);
  if (index !== -1 && known.state !== "queued" && type !== "turn_started") {
    return turns.with(index, turn);
  }
  const others = turns.filter((other) => other !== known);
  return others.toSpliced(others.findLastIndex(({ state }) => state !== "queued") + 1, 0, turn);
}

/** A turn that spans two pages is whole on the later one. */
export function addEarlier(turns: Turn[], events: SessionEvent[]): Turn[] {
  const known = new Set(turns.map(({ promptId }) => promptId));
  return [
    ...events.reduce(applyEvent, []).filter(({ promptId }) => !known.has(promptId)),
    ...turns,
  ];
}

function unknownTurn(promptId: string): Turn {
  return { promptId, state: "running", hasStarted: true, reason: "", steps: [] };
}

function end({ steps }: Turn, state: Ending, reason: unknown): Partial<Turn> {
  return { state, reason: stringOf(reason), steps: endSteps(steps) };
}
