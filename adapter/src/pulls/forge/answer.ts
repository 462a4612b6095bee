import { type Clock, SECOND_MS, within } from "@homeward/base";
import type { z } from "zod";
import { AnswerTooLarge, readNetworkFault } from "../../channels/network.ts";

/** How a call to a forge ended. Every failure is a value, and no call sleeps or retries in time. */
export type Answer<Value> = { ok: true; value: Value } | Failure;

export interface Failure {
  ok: false;
  /**
   * `limited`: a rate limit's wait is not over, and no request is sent until it is.
   * `rejected`: the token was refused. `forbidden`: it may not read this.
   * `missing`: deleted or out of reach, which can come back. `failed`: anything else.
   */
  cause: "limited" | "rejected" | "forbidden" | "missing" | "failed";
  message: string;
  /** The HTTP status, when the forge answered. */
  status?: number;
  /** It ran out of time or room, so asking for less may work. */
  tooHeavy?: boolean;
  /** The request provably never left, and so had no effect. */
  neverSent?: boolean;
}

export function success<Value>(value: Value): { ok: true; value: Value } {
  return { ok: true, value };
}

export function failure(cause: Failure["cause"], message: string): Failure {
  return { ok: false, cause, message };
}

/** Whether asking again soon, with this token, would get the same refusal. */
export function isOutOfReach({ cause }: Failure): boolean {
  return cause === "forbidden" || cause === "missing";
}

export function parseAnswer<Value>(
  forge: string,
  shape: z.ZodType<Value>,
  body: unknown,
): Answer<Value> {
  const parsed = shape.safeParse(body);
  if (parsed.success) return success(parsed.data);
  const field = parsed.error.issues[0]?.path.join(".") || "its body";
  return failure("failed", `${forge}'s answer is incomplete or malformed at ${field}.`);
}

/** Runs one exchange, body included, and turns a time-out or a broken connection into a value. */
export async function withDeadline<Value>(
  forge: string,
  clock: Clock,
  timeoutMs: number,
  exchange: (signal: AbortSignal) => Promise<Answer<Value>>,
): Promise<Answer<Value>> {
  const controller = new AbortController();
  try {
    const answer = await within(clock, timeoutMs, exchange(controller.signal));
    if (answer !== undefined) return answer;
    controller.abort();
    const message = `${forge} did not answer within ${timeoutMs / SECOND_MS} s.`;
    return { ...failure("failed", message), tooHeavy: true };
  } catch (error) {
    const { reason, neverSent } = readNetworkFault(error);
    const tooHeavy = error instanceof AnswerTooLarge;
    return { ...failure("failed", `No answer from ${forge}: ${reason}`), neverSent, tooHeavy };
  }
}
