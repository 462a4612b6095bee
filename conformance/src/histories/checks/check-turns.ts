import type { Schemas } from "@homeward/sdk";
import { accepted, answered } from "../../harness/answer.ts";
import { check, checkEqual } from "../../harness/check.ts";
import { mayForget, type Turn } from "../model.ts";
import { eventually, type Stage, type TrackedSession } from "../stage.ts";

const PENDING = ["queued", "running"];

/** Reads each turn that is pending, or has ended since the last look. */
export async function checkTurns(stage: Stage, session: TrackedSession): Promise<void> {
  for (const turn of session.turns.slice(session.seen.turnsRead))
    await checkTurn(stage, session, turn);
  session.seen.turnsRead = session.turns.length - session.queue.length;
}

export function checkTurn(stage: Stage, session: TrackedSession, turn: Turn): Promise<void> {
  const params = { ...session.params, promptId: turn.admission.promptId };
  const what = `The turn of ${turn.tag}`;
  return eventually(stage, async () => {
    const answer = await stage.context.send("getTurn", { params });
    if (answer.status === 404) {
      check(
        mayForget(session, stage.rules, turn),
        `${what} is forgotten, and should be ${turn.state}.`,
      );
      if (session.presence === "live") answered(answer, "404 prompt_not_found");
      return undefined;
    }
    const shown = accepted(answer);
    const state = shown.state === "error" ? "failed" : shown.state;
    const complaint = `${what} should be ${turn.state === "lost" ? "over" : turn.state}, and is ${state}.`;
    const isBehind = PENDING.includes(state) && state !== turn.state && turn.state !== "queued";
    if (isBehind) return complaint;
    if (!PENDING.includes(state) && session.activity.typedTurn === turn)
      session.activity.typedTurn = undefined;
    if (turn.state === "lost") return undefined;
    check(state === turn.state, complaint);
    check(
      session.presence !== "deleted" || state === "cancelled",
      `${what} outlives its deleted session.`,
    );
    if (session.presence !== "deleted") compareFields(turn, shown, what);
    return undefined;
  });
}

function compareFields(turn: Turn, shown: Schemas["Turn"], what: string): void {
  const { started, promptText, stopReason = "end_turn", resultText } = shown;
  if (started !== undefined) checkEqual(started, turn.attempts > 0, `${what}: started`);
  check(promptText?.includes(turn.tag) ?? true, `${what} has another's promptText.`);
  if (turn.state !== "completed") return;
  checkEqual({ stopReason, resultText }, { stopReason: "end_turn", resultText: turn.reply }, what);
}
