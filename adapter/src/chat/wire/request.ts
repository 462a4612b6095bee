import { describeError, parseJson, SECOND_MS } from "@homeward/base";
import { readNetworkFault } from "../../channels/network.ts";
import type { SendResult } from "../outbox/part.ts";

const TIME_LIMIT_MS = 30 * SECOND_MS;

/** A failure before anything could be shown: no connection, no token, or a failed upload. */
export class NotSent extends Error {}

export interface Call {
  /** Default: POST if there is a body, and else GET. */
  method?: string;
  headers?: Record<string, string>;
  json?: unknown;
  body?: RequestInit["body"];
  signal?: AbortSignal | undefined;
  /** Default: 30 s. */
  timeLimitMs?: number;
}

export interface Answer {
  status: number;
  headers: Headers;
  text: string;
  /** Undefined if the answer is not JSON. */
  json: unknown;
  /** From `Retry-After`. */
  retryAfterMs: number | undefined;
}

/**
 * One HTTP request, with a time limit and no redirect. Any status is an answer. With none it throws:
 * `NotSent` if the request provably never left. No error quotes the URL, which can hold a secret.
 */
export async function request(send: typeof fetch, url: string, call: Call = {}): Promise<Answer> {
  const isJson = call.json !== undefined;
  const body = isJson ? JSON.stringify(call.json) : call.body;
  const timeout = AbortSignal.timeout(call.timeLimitMs ?? TIME_LIMIT_MS);
  try {
    const response = await send(url, {
      method: call.method ?? (body === undefined ? "GET" : "POST"),
      headers: { ...(isJson && { "content-type": "application/json" }), ...call.headers },
      body,
      redirect: "manual",
      signal: call.signal ? AbortSignal.any([call.signal, timeout]) : timeout,
    });
    const { status, headers } = response;
    const text = await response.text();
    const retryAfterMs = Number(headers.get("retry-after")) * SECOND_MS || undefined;
    return { status, headers, text, json: parseJson(text), retryAfterMs };
  } catch (error) {
    const { reason, neverSent } = readNetworkFault(error);
    const host = URL.parse(url)?.host ?? "the platform";
    const message = `No answer from ${host}: ${reason.replaceAll(url, host)}`;
    throw neverSent ? new NotSent(message) : new Error(message);
  }
}

/** What a send comes to when `request`, or a token, throws. */
export function failureOf(error: unknown): SendResult {
  const outcome = error instanceof NotSent ? "deferred" : "unclear";
  return { outcome, reason: describeError(error) };
}
