import { accepted } from "../trial/answer.ts";
import type { Trial } from "../trial/trial.ts";
import type { Session } from "./session.ts";

/** Keys are scoped to a session, so every case can use this one. */
export const KEYED = { idempotencyKey: "conformance:key" };

/** The key's `promptId`, or nothing when the key is void. */
export async function settle(
  trial: Trial,
  { params }: Session,
  idempotencyKey: string,
): Promise<string | undefined> {
  const settlement = accepted(
    await trial.send("settlePrompt", { params, body: { idempotencyKey } }),
  );
  return settlement.outcome === "admitted" ? settlement.promptId : undefined;
}
