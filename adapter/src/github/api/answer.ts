import type { z } from "zod";
import type { Answer } from "../observation.ts";

export type Failure = Extract<Answer<never>, { ok: false }> & {
  /** GitHub's HTTP status, when it answered. */
  status?: number;
  /** It ran out of time or resources, so asking for less may work. */
  tooHeavy?: boolean;
  /** No connection was made, so the request certainly had no effect. */
  neverSent?: boolean;
};

/** An `Answer` whose failure keeps the details that only this folder acts on. */
export type Outcome<Value> = { ok: true; value: Value } | Failure;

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

export function parseAnswer<Value>(shape: z.ZodType<Value>, body: unknown): Outcome<Value> {
  const parsed = shape.safeParse(body);
  if (parsed.success) return success(parsed.data);
  const field = parsed.error.issues[0]?.path.join(".") || "its body";
  return failure("failed", `GitHub's answer is incomplete or malformed at ${field}.`);
}
