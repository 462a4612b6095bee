import { OpenAPIHono, z } from "@hono/zod-openapi";
import type { Core } from "../core.ts";
import { Refusal, type RefusalCode, shuttingDown } from "../refusal.ts";
import { answerError, answerNotFound } from "./answer-error.ts";

/** A handler finds the daemon's state in `c.env`. */
export type Api = OpenAPIHono<{ Bindings: Core }>;

export const CLIENT_ID_HEADER = "X-Qwen-Client-Id";

export function createApi(): Api {
  const api: Api = new OpenAPIHono({
    defaultHook(result) {
      if (!result.success) throw invalidInput("invalid_request", result.error);
    },
  });
  api.use((c, next) => {
    if (c.env.stopping) throw shuttingDown();
    return next();
  });
  api.notFound((c) => answerNotFound(c.env, c));
  api.onError((error, c) => answerError(c.env, error, c));
  return api;
}

/** Names the first field that does not fit the contract. */
export function invalidInput(code: RefusalCode, error: z.ZodError): Refusal {
  const [issue] = error.issues;
  const field = z.core.toDotPath(issue?.path ?? []) || "The body";
  const fault =
    issue?.code === "invalid_format" && issue.path.at(-1) === "url"
      ? "it must start with http:// or https://, and hold no control characters"
      : issue?.message;
  return new Refusal(code, `${field} is not valid: ${fault}.`);
}
