import { type Clock, type Log, parseJson, SECOND_MS } from "@homeward/base";
import { z } from "zod";
import type { Waits } from "../../../channels/waits.ts";
import {
  type Answer,
  type Failure,
  failure,
  success,
  withDeadline,
} from "../../../pulls/forge/answer.ts";
import type { Forge } from "../../../pulls/forge/forge.ts";
import { createForgeClock } from "../../../pulls/forge/time.ts";
import { type BatchSizes, createBatchSizes } from "./batch-sizes.ts";
import { graphqlUrl, restRoot } from "./hosts.ts";
import { createRateLimits, isRateLimit, type RateLimits, type Resource } from "./rate-limits.ts";

/** GitHub itself gives up after 10 s. */
const REQUEST_TIMEOUT_MS = 20 * SECOND_MS;
const MAX_REDIRECTS = 3;
const MAX_MESSAGE_LENGTH = 200;
const API_VERSION = "2022-11-28";

/** The token to send now. It is told which one GitHub has rejected, if the last request was. */
export type ReadToken = (rejected: string | undefined) => Promise<Answer<string>>;

export interface HttpOptions {
  baseUrl: string;
  token: ReadToken;
  /** For a check that a person asked for, which may use the quota that is left to them. */
  usesReserve?: boolean;
  fetch: typeof fetch;
  clock: Clock;
  waits: Waits;
  log: Log;
}

interface Call {
  method?: "POST" | "PATCH";
  headers?: Record<string, string>;
  body?: unknown;
}

/** A 2xx, a 304, or a redirect to another host. `body` is undefined unless it was JSON. */
export interface Reply {
  status: number;
  headers: Headers;
  body: unknown;
}

/** Every request that carries the token goes through here, and so obeys the same rate limits. */
export interface Http {
  rest(path: string, call?: Call): Promise<Answer<Reply>>;
  graphql(body: unknown): Promise<Answer<Reply>>;
  limits: RateLimits;
  batchSizes: BatchSizes;
  isRejected(): boolean;
  timeAt: Forge["timeAt"];
}

const refusalShape = z.object({ message: z.string() });
const graphqlErrorsShape = z.object({
  errors: z.array(z.object({ type: z.string().optional() })),
});

export function createHttp(options: HttpOptions): Http {
  const { baseUrl, fetch, clock, waits, log, usesReserve } = options;
  const forgeClock = createForgeClock(clock);
  const limits = createRateLimits(clock, forgeClock, waits, log);
  const root = restRoot(baseUrl);
  const graphqlAt = graphqlUrl(baseUrl);
  const commonHeaders = {
    accept: "application/vnd.github+json",
    "content-type": "application/json",
    "user-agent": "homeward",
    "x-github-api-version": API_VERSION,
  };
  let rejected: string | undefined;

  function exchange(url: string, call: Call, token: string): Promise<Answer<Reply>> {
    return withDeadline("GitHub", clock, REQUEST_TIMEOUT_MS, async (signal) => {
      const sentAtMs = clock.now();
      const response = await fetch(url, {
        method: call.method ?? "GET",
        headers: { ...commonHeaders, authorization: `Bearer ${token}`, ...call.headers },
        body: call.body === undefined ? null : JSON.stringify(call.body),
        redirect: "manual",
        signal,
      });
      const { status, headers } = response;
      forgeClock.note(headers, sentAtMs);
      return success({ status, headers, body: parseJson(await response.text()) });
    });
  }

  async function send(resource: Resource, firstUrl: string, call: Call): Promise<Answer<Reply>> {
    const read = await options.token(rejected);
    if (!read.ok) return { ...read, neverSent: true };
    const token = read.value;
    // A reply that a turn has been spent on is worth one request of the reserve.
    const keepsReserve = !usesReserve && (resource === "graphql" || call.method === undefined);
    let url = firstUrl;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects += 1) {
      const answer = limits.blocked(resource, keepsReserve) ?? (await exchange(url, call, token));
      if (!answer.ok) return withoutToken(answer, token);
      const reply = answer.value;
      rejected = reply.status === 401 ? token : undefined;
      if (refusesForRate(reply)) {
        const { status, headers, body } = reply;
        return { ...limits.refused(resource, headers, messageOf(body)), status };
      }
      limits.served(resource, reply.headers);
      if (reply.status >= 400) return withoutToken(explainRefusal(reply), token);
      const movedTo = renamedUrl(reply, url);
      if (movedTo === undefined) return answer;
      url = movedTo;
    }
    return failure("failed", `GitHub redirected more than ${MAX_REDIRECTS} times.`);
  }

  return {
    rest: (path, call = {}) => send("core", root + path, call),
    graphql: (body) => send("graphql", graphqlAt, { method: "POST", body }),
    limits,
    batchSizes: createBatchSizes(clock),
    timeAt: forgeClock.timeAt,
    isRejected: () => rejected !== undefined,
  };
}

/** A proxy may echo the request, and `fetch` quotes a header that it cannot send. */
function withoutToken(failed: Failure, token: string): Failure {
  return { ...failed, message: failed.message.replaceAll(`Bearer ${token}`, "[token]") };
}

/** A renamed repository answers 301 to reads and 307 to writes. The token stays on its host. */
function renamedUrl({ status, headers }: Reply, from: string): string | undefined {
  const location = headers.get("location");
  if (location === null || (status !== 301 && status !== 307)) return undefined;
  const target = URL.parse(location, from);
  return target?.origin === new URL(from).origin ? target.href : undefined;
}

function refusesForRate({ status, headers, body }: Reply): boolean {
  if (status >= 400 && isRateLimit(status, headers, messageOf(body))) return true;
  // GraphQL says it in the body, usually under status 200.
  if (!(body instanceof Object && "errors" in body)) return false;
  const errors = graphqlErrorsShape.safeParse(body).data?.errors ?? [];
  return errors.some(({ type }) => type === "RATE_LIMITED" || type === "RATE_LIMIT");
}

function explainRefusal({ status, body }: Reply): Failure {
  const said = `${status} ${messageOf(body)}`.trim().replace(/\.$/, "");
  switch (status) {
    case 401: {
      const advice =
        "Give the channel a valid `token` or `app`, or run `gh auth login` for `useLocalGh`.";
      return { ...failure("rejected", `GitHub rejected the token (${said}). ${advice}`), status };
    }
    case 403:
      return {
        ...failure("forbidden", `GitHub does not let this token do that (${said}).`),
        status,
      };
    case 404:
    case 410:
    case 451:
      return {
        ...failure("missing", `It is deleted, or hidden from this token (${said}).`),
        status,
      };
    default: {
      const tooHeavy = status === 502 || status === 504;
      return { ...failure("failed", `GitHub answered ${said}.`), status, tooHeavy };
    }
  }
}

function messageOf(body: unknown): string {
  return refusalShape.safeParse(body).data?.message.slice(0, MAX_MESSAGE_LENGTH) ?? "";
}
