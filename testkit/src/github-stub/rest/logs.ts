import { MINUTE_MS } from "@homeward/base";
import { type Call, notFound, type Route, refuse } from "../call.ts";
import type { JobLog } from "../model.ts";
import type { State } from "../state.ts";
import { findJob } from "./checks.ts";
import { inRepository } from "./repository-route.ts";

function redirectToLog({ state, params }: Call): Response {
  const job = findJob(state, Number(params.id));
  if (job?.log === undefined) return notFound();
  const expiresAtMs = state.clock.now() + MINUTE_MS;
  const location = `${state.addresses.logsUrl}/logs/${job.id}?expires=${expiresAtMs}`;
  return new Response(null, { status: 302, headers: { location } });
}

/** The other host. Its links last a minute, and it refuses a request that carries a token. */
export function answerLogDownload(state: State, request: Request, jobId: number): Response {
  if (request.headers.has("authorization")) return refuse(401, "Send no token to this host.");
  const expiresAtMs = Number(new URL(request.url).searchParams.get("expires"));
  if (state.clock.now() > expiresAtMs) return refuse(403, "This link has expired.");
  const log = findJob(state, jobId)?.log;
  if (log === undefined) return notFound();
  return new Response(bodyOf(log), { headers: { "content-type": "text/plain" } });
}

function bodyOf(log: JobLog): string | ReadableStream {
  if (typeof log === "string") return log;
  return ReadableStream.from(Iterator.from(log()).map((piece) => Buffer.from(piece)));
}

export const logRoutes: Route[] = [inRepository("get", "/actions/jobs/:id/logs", redirectToLog)];
