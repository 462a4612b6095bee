import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { answered } from "../harness/answer.ts";
import type { CaseContext } from "../harness/case.ts";
import { check } from "../harness/check.ts";
import { NoAnswer } from "../harness/client.ts";
import type { Session } from "../steps/session.ts";
import { settle } from "../steps/session.ts";
import { REVERSIBLE_REFUSALS, wake } from "../steps/sleep.ts";

const PAUSE_WHEN_REFUSED_MS = 15;

/** One prompt, and what the daemon has promised about it. */
export interface Sent {
  text: string;
  key: string;
  /** `unclear` until an answer says otherwise: the request may have landed. */
  fate: { kind: "unclear" } | { kind: "voided" } | { kind: "admitted"; promptId: string };
}

/** A client that sends prompts to one session, one after another, as an adapter does. */
export interface Sender {
  session: Session;
  sent: Sent[];
  /** The requests that a kill left with no answer. */
  cutOff: number;
}

/** Sends until the daemon dies. `onAdmission` is told of each 202. */
export async function sendUntilKilled(
  context: CaseContext,
  sender: Sender,
  onAdmission: () => void,
): Promise<void> {
  try {
    await clearUp(context, sender);
    for (;;) {
      const sent: Sent = { text: context.newText(), key: randomUUID(), fate: { kind: "unclear" } };
      sender.sent.push(sent);
      await send(context, sender.session, sent);
      onAdmission();
    }
  } catch (error) {
    if (!(error instanceof NoAnswer)) throw error;
    sender.cutOff++;
  }
}

/** Resolves the prompt that the last kill left unclear: by turns it is settled, or sent again. */
export async function clearUp(
  context: CaseContext,
  { session, sent, cutOff }: Sender,
): Promise<void> {
  const last = sent.at(-1);
  if (last?.fate.kind !== "unclear") return;
  if (cutOff % 2 === 0) return send(context, session, last);
  const promptId = await settle(context, session, last.key);
  last.fate = promptId ? { kind: "admitted", promptId } : { kind: "voided" };
}

async function send(context: CaseContext, session: Session, sent: Sent): Promise<void> {
  const deadlineMs = performance.now() + context.target.timeoutMs;
  while (sent.fate.kind === "unclear") {
    check(performance.now() < deadlineMs, `Session ${session.id} has stopped admitting prompts.`);
    const answer = await session.prompt(sent.text, { idempotencyKey: sent.key });
    // The void is ours, from a settling whose answer was cut off.
    answered(
      answer,
      "202",
      "404 session_not_found",
      "409 idempotency_key_voided",
      ...REVERSIBLE_REFUSALS,
    );
    if (answer.status === 202) sent.fate = { kind: "admitted", promptId: answer.body.promptId };
    else if (answer.code === "idempotency_key_voided") sent.fate = { kind: "voided" };
    else if (answer.status === 404) await wake(context, session);
    else await sleep(PAUSE_WHEN_REFUSED_MS);
  }
}
