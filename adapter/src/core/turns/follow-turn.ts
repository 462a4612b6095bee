import type { Schemas } from "@homeward/sdk";
import type { CoreParts } from "../core.ts";
import { errorOf } from "../daemon-requests.ts";
import { setbackOf } from "./daemons.ts";
import type { Stage, StoredMessage } from "./message-store.ts";

type TurnEnd = { end: "reply"; text: string } | { end: "fault"; reason: string };

/** Undefined while the turn is pending. */
export function endOf(turn: Schemas["Turn"]): TurnEnd | undefined {
  const { state, stopReason, resultText } = turn;
  const why = errorOf(turn);
  const cause = why ? `: ${why}` : ".";
  if (state === "failed" || state === "error")
    return { end: "fault", reason: `The turn failed${cause}` };
  if (state === "cancelled" || stopReason === "cancelled") {
    return { end: "fault", reason: `The turn was cancelled${cause}` };
  }
  if (state !== "completed") return undefined;
  return { end: "reply", text: typeof resultText === "string" ? resultText : "" };
}

/** Names a turn's reply, so that it is posted once however we come to learn of it. */
export function turnKey(sessionId: string, promptId: string): string {
  return `turn:${sessionId}:${promptId}`;
}

/** Asks after a running message's turn, and queues its reply once it has one. */
export async function followTurn(
  { context, daemons, endings, messages, outbox }: CoreParts,
  stored: StoredMessage,
  { session, promptId }: Extract<Stage, { state: "running" }>,
): Promise<void> {
  const answer = await daemons.turn(session, promptId);
  if (answer.outcome === "gone") {
    return endings.die(stored, "The daemon has forgotten its turn, so the reply is lost.");
  }
  if (answer.outcome !== "ok") return endings.setBack(stored, setbackOf(answer));

  const { message, thread, label, stage } = stored;
  const ending = endOf(answer.value);
  if (ending === undefined) {
    if (stored.patience) messages.save({ message, thread, label, stage }, context.clock.now());
    return;
  }
  if (ending.end === "fault") return endings.die(stored, ending.reason);
  const { sessionId } = session;
  const key = turnKey(sessionId, promptId);
  context.database.transaction(() => {
    outbox.queue({ key, address: message.address, text: ending.text, kind: "markdown", label });
    const answered = { state: "answered", replyKey: key, sessionId, promptId } as const;
    messages.save({ message, thread, label, stage: answered }, context.clock.now());
  });
}
