import createFetchClient, { type Client as FetchClient } from "openapi-fetch";
import { noAnswer } from "./daemon-error.ts";
import { createDeadline } from "./deadline.ts";
import type { components, paths } from "./generated/contract.ts";

/** Long enough for a resume, which waits for an agent to start and load its conversation. */
export const DEFAULT_TIMEOUT_MS = 60_000;

export type Schemas = components["schemas"];
export type Client = FetchClient<paths>;

export interface ClientOptions {
  baseUrl: string;
  token?: string | undefined;
  /** Default: the global `fetch`. */
  fetch?: ((request: Request, init: RequestInit) => Promise<Response>) | undefined;
  /** The most that one request may take, its answer's body included. Default: a minute. */
  timeoutMs?: number | undefined;
}

/**
 * A client for every operation of the contract. A refusal is a value, `{ error, response }`.
 * When no answer comes, it throws a `DaemonError`.
 */
export function createClient(options: ClientOptions): Client {
  return connect(options, (request) => fetchWhole(options, request));
}

export function connect(
  { baseUrl, token }: ClientOptions,
  send: (request: Request) => Promise<Response>,
): Client {
  // `Headers` would refuse it too, with a message that quotes the token.
  if (token !== undefined && /[^ -~]/.test(token.trim())) {
    throw new TypeError("The token holds a character that an HTTP header cannot carry.");
  }
  return createFetchClient<paths>({
    baseUrl,
    headers: token ? { Authorization: `Bearer ${token.trim()}` } : {},
    // A followed redirect turns a POST into a GET, whose answer says nothing about the prompt.
    redirect: "manual",
    fetch: send,
  });
}

/** Reads the body here, so that the deadline covers it and no connection is left half read. */
async function fetchWhole(options: ClientOptions, request: Request): Promise<Response> {
  const { fetch: send = fetch, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  const deadline = createDeadline(request.signal);

  async function exchange(): Promise<[Response, string]> {
    const response = await send(request, { signal: deadline.signal });
    return [response, await response.text()];
  }

  const [response, text] = await deadline.within(timeoutMs, exchange).catch((cause: unknown) => {
    request.signal.throwIfAborted();
    throw noAnswer(options.baseUrl, cause);
  });
  const { status, statusText, headers } = response;
  return new Response(text || null, { status, statusText, headers });
}
