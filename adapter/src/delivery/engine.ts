/**
 * Gets a stored prompt to its session once. The caller stores the prompt, calls `send`, and stores
 * the result. A prompt whose result is unclear, or was never stored, goes to `settle` and nowhere else.
 */
import { PushedSchema, UsageSchema } from "@homeward/openapi";
import type { Failure, Schemas } from "@homeward/sdk";
import type { Daemons, SessionAddress, StoredPrompt } from "./daemons.ts";
import type { Setback } from "./retry.ts";

const NEED_A_PERSON = ["login", "lost_history"];
const CUT_SHORT = ["refusal", "max_tokens", "max_turn_requests"];

export type Sent =
  | { outcome: "admitted"; promptId: string }
  /** The key can never land now, so the prompt is free to go anywhere under a new one. */
  | { outcome: "voided" }
  /** It did not land. `gone`: and this session will never take it. */
  | { outcome: "refused" | "gone"; failure: Failure }
  /** It may have landed. `lost`: and nobody can say, so sending it elsewhere could repeat it. */
  | { outcome: "unclear" | "lost"; failure: Failure };

export type TurnEnd =
  | { end: "pending" }
  /** `pushedPending`: whoever wants `pushed` should ask again. */
  | ({ end: "answered"; text: string } & Pick<
      Schemas["Turn"],
      "usage" | "pushed" | "pushedPending"
    >)
  /** With a `hold` the model never dealt with it, and it is worth sending again once that is over. */
  | {
      end: "failed" | "cancelled";
      detail: string | undefined;
      hold?: Schemas["Hold"];
      isWithdrawn?: true;
    }
  /** The daemon no longer knows the turn. */
  | { end: "forgotten" }
  | { end: "unread"; failure: Failure };

export async function send(daemons: Daemons, prompt: StoredPrompt): Promise<Sent> {
  const result = await daemons.prompt(prompt);
  if (result.outcome === "delivered") return { outcome: "admitted", promptId: result.promptId };
  if (result.mayHaveLanded) return { outcome: "unclear", failure: result };
  if (result.code === "idempotency_key_voided") return { outcome: "voided" };
  return { outcome: result.outcome === "gone" ? "gone" : "refused", failure: result };
}

/** Finds out, from the session that it was meant for, whether a prompt with no clear answer landed. */
export async function settle(daemons: Daemons, prompt: StoredPrompt): Promise<Sent> {
  const { session, key } = prompt;
  if (session.daemon !== undefined && !daemons.urls.includes(session.daemon)) {
    return unsettled({
      outcome: "gone",
      message: `${session.daemon} is no longer one of our daemons.`,
    });
  }
  const isDurable = await daemons.has(session.daemon, "durable");
  if (isDurable === undefined) return unclear("The daemon does not answer.");
  if (!isDurable) {
    // Here even a clear refusal settles nothing: the first request may still be on its way.
    const result = await daemons.prompt(prompt);
    if (result.outcome !== "delivered") return unsettled(result);
    return { outcome: "admitted", promptId: result.promptId };
  }
  const answer = await daemons.settle(session, key);
  if (answer.outcome === "gone") return unsettled(answer);
  if (answer.outcome !== "ok") return unsettled({ ...answer, outcome: "unavailable" });
  const { value } = answer;
  const isAdmitted = value.outcome === "admitted" && typeof value.promptId === "string";
  if (isAdmitted || value.outcome === "voided") return value;
  return unclear("The daemon's answer is malformed.");
}

/** Asks how an admitted prompt's turn has ended. A 202 does not mean that the agent dealt with it. */
export async function readTurn(
  daemons: Daemons,
  session: SessionAddress,
  promptId: string,
): Promise<TurnEnd> {
  const answer = await daemons.turn(session, promptId);
  if (answer.outcome === "gone") return { end: "forgotten" };
  if (answer.outcome !== "ok") return { end: "unread", failure: answer };
  const { state, stopReason, resultText, error, cause = "unknown", retryAt } = answer.value;
  // The contract lets a daemon give a turn's error as text, or as an object.
  const detail = typeof error === "string" ? error : error?.message;
  if (retryAt !== undefined || NEED_A_PERSON.includes(cause)) {
    return { end: "failed", detail, hold: { cause, message: detail ?? cause, retryAt } };
  }
  if (state === "failed" || state === "error") return { end: "failed", detail };
  if (cause === "withdrawn") return { end: "cancelled", detail, isWithdrawn: true };
  if (state === "cancelled" || stopReason === "cancelled") return { end: "cancelled", detail };
  if (state !== "completed") return { end: "pending" };
  // Another daemon may call such a turn completed.
  if (CUT_SHORT.includes(stopReason ?? ""))
    return { end: "failed", detail: `It ended with ${stopReason}.` };
  return {
    end: "answered",
    text: typeof resultText === "string" ? resultText : "",
    // Another daemon may have fields of these names that mean something else.
    usage: UsageSchema.safeParse(answer.value.usage).data,
    pushed: PushedSchema.safeParse(answer.value.pushed).data,
    pushedPending: answer.value.pushedPending === true,
  };
}

/** Waiting for a daemon costs time, and its refusal costs an attempt. */
export function setbackOf({ outcome, message, retryAfterMs }: Failure): Setback {
  const passes = outcome === "queue-full" || outcome === "unavailable";
  return { kind: passes ? "backpressure" : "failure", reason: message, retryAfterMs };
}

function unsettled(failure: Failure): Sent {
  return { outcome: failure.outcome === "gone" ? "lost" : "unclear", failure };
}

function unclear(message: string): Sent {
  return unsettled({ outcome: "unavailable", message });
}
