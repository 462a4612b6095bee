import { MOST_ATTEMPTS } from "../contract/limits.ts";
import type { CaseContext } from "../harness/case.ts";
import { check, checkEqual } from "../harness/check.ts";
import type { Session } from "../steps/session.ts";
import { settle } from "../steps/session.ts";
import { wake } from "../steps/sleep.ts";
import { deliveries, drain, readTurn } from "../steps/turns.ts";
import type { Sender, Sent } from "./sender.ts";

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
export async function audit(context: CaseContext, senders: Sender[]): Promise<Tally> {
  const tally: Tally = { admitted: 0, voided: 0, sentAgain: 0, failed: 0 };
  for (const { session } of senders) {
    await wake(context, session);
    await drain(context, session);
  }
  const prompts = deliveries(context, "").map(({ text }) => text);
  for (const { session, sent } of senders) {
    let lastPosition = -1;
    for (const one of sent) {
      const got = deliveriesOf(one.text, prompts);
      await auditPrompt(context, session, one, got, tally);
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
  return prompts.flatMap((prompt, position) =>
    prompt.includes(text) ? { position, hasNotice: prompt !== text } : [],
  );
}

async function auditPrompt(
  context: CaseContext,
  session: Session,
  { text, key, fate }: Sent,
  got: Delivery[],
  tally: Tally,
): Promise<void> {
  const promised = fate.kind === "admitted" ? fate.promptId : undefined;
  checkEqual(await settle(context, session, key), promised, `The promptId of key ${key}`);
  if (promised === undefined) {
    check(got.length === 0, `"${text}" reached the agent, though its key was voided.`);
    tally.voided++;
    return;
  }
  const { state } = await readTurn(context, session, promised);
  check(state === "completed" || state === "failed", `The turn of "${text}" is ${state}.`);
  check(
    got.length > 0 || state === "failed",
    `"${text}" was admitted, and never reached the agent.`,
  );
  check(got.length <= MOST_ATTEMPTS, `"${text}" reached the agent ${got.length} times.`);
  check(
    got.slice(1).every(({ hasNotice }) => hasNotice),
    `"${text}" came again with no notice.`,
  );
  tally.admitted++;
  if (got.some(({ hasNotice }) => hasNotice)) tally.sentAgain++;
  if (state === "failed") tally.failed++;
}
