import { setTimeout as sleep } from "node:timers/promises";
import type { Schemas } from "@homeward/sdk";
import { accepted, answered, matches } from "../harness/answer.ts";
import type { CaseContext } from "../harness/case.ts";
import { Violation } from "../harness/check.ts";
import type { Session } from "./session.ts";

const FIRST_SLEEP_PROBE_MS = 200;

/** The answers to a resume that tell a client to try again later. */
export const REVERSIBLE_REFUSALS = [
  "409 restore_in_progress",
  "409 session_busy",
  "409 working_directory_missing",
  "409 worktree_reset_active",
  "503",
];

/**
 * Releases every client, and waits until the session is dormant. Under `core` only a prompt can tell,
 * and one that is admitted keeps the session awake, so the pauses between them grow.
 */
export async function putToSleep(context: CaseContext, session: Session): Promise<void> {
  while (session.clients.length > 0) await session.detach();
  for (let pauseMs = FIRST_SLEEP_PROBE_MS; pauseMs < context.target.timeoutMs; pauseMs *= 2) {
    await sleep(pauseMs);
    const answer = await session.prompt(context.newText());
    answered(answer, "202", "404 session_not_found", "503 prompt_queue_full");
    if (answer.status === 404) return;
    // A real agent's turn may outlast many pauses, and each probe costs money.
    if (!context.target.daemon && answer.status === 202)
      await outwait(context, session, answer.body.promptId);
  }
  throw new Violation("The session stayed live after its last client had detached.");
}

function outwait(context: CaseContext, session: Session, promptId: string): Promise<boolean> {
  return context.until("the turn had ended, or was forgotten with its session", async () => {
    const params = { ...session.params, promptId };
    const { status, body } = await context.sendUnchecked("getTurn", { params });
    return status !== 200 || !["queued", "running"].includes(body?.state);
  });
}

/** Resumes as a patient client does. */
export function wake(context: CaseContext, session: Session): Promise<Schemas["Attachment"]> {
  return context.until("a resume succeeded", async () => {
    const answer = await session.resume();
    return !matches(answer, REVERSIBLE_REFUSALS) && accepted(answer);
  });
}
