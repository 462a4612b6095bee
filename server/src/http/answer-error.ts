import { isStorageError, type Log } from "@homeward/base";
import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import { RETRY_AFTER_SECONDS } from "../limits.ts";
import { Refusal, shuttingDown, storageRefusal } from "../refusal.ts";

/** What Hono refuses by itself, before a schema sees the body. */
const UNREADABLE_BODY: Record<number, string> = {
  400: "The body is not valid JSON.",
  415: "The body must be JSON. Send it with Content-Type: application/json.",
};

interface Server {
  log: Log;
  stopping?: AbortSignal;
}

export function answerNotFound(server: Server, c: Context): Response {
  const message = `There is no ${c.req.method} ${c.req.path}. /openapi.yaml lists the routes.`;
  return answerError(server, new Refusal("route_not_found", message), c);
}

export function answerError(server: Server, error: Error, c: Context): Response {
  const refusal = toRefusal(server, error);
  if (refusal === undefined || refusal.code === "storage_unavailable") {
    const cause = refusal === undefined ? error.stack : error.message;
    server.log.error({ method: c.req.method, path: c.req.path, cause }, "A request failed");
  }
  if (refusal === undefined) {
    const message = "The daemon failed to answer. Its log has the cause.";
    return c.json({ error: message, code: "internal_error" }, 500);
  }
  if (refusal.reversible) c.header("Retry-After", String(RETRY_AFTER_SECONDS));
  if (refusal.status === 401) c.header("WWW-Authenticate", "Bearer");
  return c.json({ error: refusal.message, code: refusal.code, hold: refusal.hold }, refusal.status);
}

function toRefusal(server: Server, error: Error): Refusal | undefined {
  if (error instanceof Refusal) return error;
  if (isStorageError(error)) return storageRefusal(error);
  const unreadable = error instanceof HTTPException ? UNREADABLE_BODY[error.status] : undefined;
  if (unreadable !== undefined) return new Refusal("invalid_request", unreadable);
  return server.stopping?.aborted ? shuttingDown() : undefined;
}
