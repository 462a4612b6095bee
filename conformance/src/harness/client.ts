import type { IncomingMessage } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { describeError, parseJson } from "@homeward/base";
import { operationNamed } from "../contract/document.ts";
import { answerFault } from "../contract/validate.ts";
import { type Answer, lacksRoute, type OperationId } from "./answer.ts";
import { check, Violation } from "./check.ts";
import { type Exchange, excerpt, readAnswer, sendRaw } from "./exchange.ts";
import type { Target } from "./target.ts";
import type { Transcript } from "./transcript.ts";

const MOST_RATE_LIMITS = 5;

export interface Call {
  params?: Record<string, string>;
  body?: unknown;
  /** Sent as it is, in place of `body`. */
  rawBody?: string;
  /** In lower case. `undefined` leaves a header out, `authorization` too. */
  headers?: Record<string, string | undefined>;
  /** Lets an event stream stay open until this aborts. */
  signal?: AbortSignal;
  /** Closes the connection as soon as the request is written, so that its answer is lost. */
  hangUp?: boolean;
}

/** The connection was refused, broke or timed out, so the request may or may not have landed. */
export class NoAnswer extends Violation {}

export interface Client {
  /** Fails the case unless the answer fits the contract. */
  send<Id extends OperationId>(id: Id, call?: Call): Promise<Answer<Id>>;
  /** For finding out whether a route exists, and for cleaning up. */
  sendUnchecked<Id extends OperationId>(id: Id, call?: Call): Promise<Answer<Id>>;
}

export function createClient(target: Target, transcript: Transcript): Client {
  const show = (text: string) => excerpt(text, target.secrets);

  async function sendOnce<Id extends OperationId>(id: Id, call: Call): Promise<Answer<Id>> {
    const operation = operationNamed(id);
    const path = operation.path.replace(/\{(\w+)\}/g, (_, name: string) =>
      encodeURIComponent(call.params?.[name] ?? ""),
    );
    const body = call.rawBody ?? (call.body === undefined ? undefined : JSON.stringify(call.body));
    const exchange: Exchange = {
      operation: id,
      request: `${operation.method} ${path}`,
      requestHeaders: defined({ ...call.headers, authorization: undefined }),
      ...(body !== undefined && { requestBody: show(body) }),
      answer: "still waiting",
    };
    const headers = defined({
      authorization: target.token && `Bearer ${target.token}`,
      "content-type": body === undefined ? undefined : "application/json",
      ...call.headers,
    });
    transcript.add(exchange);
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), target.timeoutMs);
    const signal = AbortSignal.any([deadline.signal, ...(call.signal ? [call.signal] : [])]);
    try {
      const url = new URL(target.baseUrl.replace(/\/+$/, "") + path);
      const { method } = operation;
      const response = await sendRaw({ method, url, headers, body, signal, hangUp: call.hangUp });
      const isStream = call.signal !== undefined && response.statusCode === 200;
      const text = isStream ? undefined : await readAnswer(response);
      const answer = toAnswer<Id>(response, text, exchange);
      exchange.status = answer.status;
      if (answer.code) exchange.code = show(answer.code);
      exchange.answer = show(text ?? "");
      return answer;
    } catch (error) {
      exchange.answer = deadline.signal.aborted ? "timed out" : show(describeError(error));
      throw new NoAnswer(`${exchange.request} got no answer: ${exchange.answer}.`);
    } finally {
      clearTimeout(timer);
    }
  }

  async function sendUnchecked<Id extends OperationId>(
    id: Id,
    call: Call = {},
  ): Promise<Answer<Id>> {
    for (let limited = 0; ; limited++) {
      const answer = await sendOnce(id, call);
      if (answer.status !== 429 || limited === MOST_RATE_LIMITS) return answer;
      checkFits(answer);
      await sleep(Math.min(Number(answer.headers["retry-after"]) * 1000, target.timeoutMs));
    }
  }

  return {
    sendUnchecked,
    send: async (id, call) => checkFits(await sendUnchecked(id, call)),
  };
}

export function checkFits<Id extends OperationId>(answer: Answer<Id>): Answer<Id> {
  const { operation, request } = answer.exchange;
  const hasNoRoute = lacksRoute(answer) && answer.body === undefined;
  check(
    !hasNoRoute,
    `The daemon seems to have no route for ${request}: it answered ${answer.status}.`,
  );
  const fault = answerFault(operationNamed(operation), answer, answer.text);
  check(!fault, `The ${answer.status} answer to ${request} breaks the contract: ${fault}.`);
  return answer;
}

function toAnswer<Id extends OperationId>(
  response: IncomingMessage,
  text: string | undefined,
  exchange: Exchange,
): Answer<Id> {
  const body = parseJson(text ?? "");
  const code: unknown = Object(body).code;
  return {
    status: response.statusCode ?? 0,
    headers: response.headers,
    code: typeof code === "string" ? code : undefined,
    body: body as Answer<Id>["body"],
    text,
    response,
    exchange,
  };
}

function defined(headers: Record<string, string | undefined>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(headers).filter((header): header is [string, string] => header[1] !== undefined),
  );
}
