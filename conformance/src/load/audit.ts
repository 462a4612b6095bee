import { settle } from "../steps/keys.ts";
import type { Session } from "../steps/session.ts";
import { wake } from "../steps/sleep.ts";
import { drain, readTurn } from "../steps/turns.ts";
import type { Trial } from "../trial/trial.ts";
import { check, checkEqual } from "../trial/verdicts.ts";
import type { Sender, Sent } from "./sender.ts";

const MOST_DELIVERIES = 3;

export interface Tally {
  admitted: number;
  voided: number;
  /** Admitted prompts that came under a notice, because a kill cut their turn short. */
  sentAgain: number;
  /** Admitted prompts whose turn was cut short so often that it failed, visibly. */
  failed: number;
}

interface Delivery {
  position: number;
  hasNotice: boolean;
}

/** Compares what the daemon promised each sender with what it says now, and with what the agent got. */
export async function audit(trial: Trial, senders: Sender[]): Promise<Tally> {
  const tally: Tally = { admitted: 0, voided: 0, sentAgain: 0, failed: 0 };
  for (const { session } of senders) {
    await wake(trial, session);
    await drain(trial, session);
  }
  const prompts = trial
    .daemon()
    .standIn.prompts()
    .map(({ text }) => text);
  for (const { session, sent } of senders) {
    let lastPosition = -1;
    for (const one of sent) {
      const got = deliveriesOf(one.text, prompts);
      await auditPrompt(trial, session, one, got, tally);
      const position = got[0]?.position ?? lastPosition;
      check(
        position >= lastPosition,
        `"${one.text}" overtook a prompt that was admitted before it.`,
      );
      lastPosition = position;
    }
  }
  return tally;
}

function deliveriesOf(text: string, prompts: string[]): Delivery[] {
  const found: Delivery[] = [];
  prompts.forEach((prompt, position) => {
    if (prompt.includes(text)) found.push({ position, hasNotice: prompt !== text });
  });
  return found;
}

async function auditPrompt(
  trial: Trial,
  session: Session,
  { text, key, fate }: Sent,
  got: Delivery[],
  tally: Tally,
): Promise<void> {
  const promised = fate.kind === "admitted" ? fate.promptId : undefined;
  checkEqual(await settle(trial, session, key), promised, `The promptId of key ${key}`);
  if (promised === undefined) {
    check(got.length === 0, `"${text}" reached the agent, though its key was voided.`);
    tally.voided++;
    return;
  }
  const { state } = await readTurn(trial, session, promised);
  check(state === "completed" || state === "failed", `The turn of "${text}" is ${state}.`);
  check(
    got.length > 0 || state === "failed",
    `"${text}" was admitted, and never reached the agent.`,
  );
  check(got.length <= MOST_DELIVERIES, `"${text}" reached the agent ${got.length} times.`);
  check(
    got.slice(1).every(({ hasNotice }) => hasNotice),
    `"${text}" came again with no notice.`,
  );
  tally.admitted++;
  if (got.some(({ hasNotice }) => hasNotice)) tally.sentAgain++;
  if (state === "failed") tally.failed++;
}
