import { SECOND_MS } from "@homeward/base";
import type { Schemas } from "@homeward/sdk";
import { networkError } from "../../world/index.ts";
import type { Effect } from "../scenario/scenario.ts";
import type { Call } from "./journal.ts";
import { killAdapter, killDaemon } from "./processes.ts";
import type { Run } from "./run.ts";

/** Long enough for the adapter to have polled again and asked what became of the request. */
export const LATE_AT_DAEMON_MS = 90 * SECOND_MS;
const LATE_AT_GITHUB_MS = 5 * SECOND_MS;
const SLOW_ANSWER_MS = 25 * SECOND_MS;

/** A request on its way. `serve` hands it to its server, and may be left uncalled. */
export interface Passage {
  run: Run;
  call: Call;
  serve(): Promise<Response>;
  /** Serves it when its sender has long given up. */
  serveLater(delayMs: number): void;
}

function refusal(status: number, code?: string): Response {
  const headers = status === 429 ? { "retry-after": "5" } : undefined;
  return Response.json({ error: "Injected by the simulation.", code }, { status, headers });
}

function lose(): never {
  throw networkError("ECONNRESET");
}

/** Rewrites the daemon's own snapshot. */
function snapshotAs(
  rewrite: (snapshot: Schemas["PrBindings"], step: number) => object,
): (passage: Passage) => Promise<Response> {
  return async ({ serve, call }) => {
    const response = await serve();
    if (response.status !== 200) return response;
    return Response.json(rewrite(call.served?.body as Schemas["PrBindings"], call.step));
  };
}

/** Which rows an incomplete scan misses. It depends on the step, so that it varies and replays. */
function isMissed(row: number, step: number): boolean {
  return (row + step) % 2 === 0;
}

function partialData(field: string | undefined): (passage: Passage) => Promise<Response> {
  return ({ run, serve }) => {
    const { github } = run.world;
    const index = github.exchanges.length;
    github.fail(
      { kind: "partial", field },
      { when: (exchange) => exchange === github.exchanges[index] },
    );
    return serve();
  };
}

export const EFFECTS: Record<Effect, (passage: Passage) => Promise<Response>> = {
  "request-lost": async () => lose(),
  "response-lost": ({ serve }) => serve().then(lose),
  async "request-delayed"({ call, serveLater }) {
    serveLater(call.daemon === undefined ? LATE_AT_GITHUB_MS : LATE_AT_DAEMON_MS);
    throw networkError("ETIMEDOUT");
  },
  async "response-delayed"({ run, serve }) {
    const response = await serve();
    await run.world.clock.advance(SLOW_ANSWER_MS);
    return response;
  },
  async "adapter-dies-before"({ run }) {
    killAdapter(run);
    return lose();
  },
  "adapter-dies-after": ({ run, serve }) =>
    serve()
      .finally(() => killAdapter(run))
      .then(lose),
  async "daemon-dies-before"({ run, call }) {
    await killDaemon(run, call.daemon ?? 0);
    return lose();
  },
  "daemon-dies-after": ({ run, call, serve }) =>
    serve()
      .finally(() => killDaemon(run, call.daemon ?? 0))
      .then(lose),
  "server-error": async () => refusal(502),
  "server-error-after": ({ serve }) => serve().then(() => refusal(502)),
  async garbled({ serve }) {
    const { status, ok } = await serve();
    const headers = { "content-type": "application/json" };
    return new Response('{"', {
      status: ok && status !== 204 && status !== 205 ? status : 502,
      headers,
    });
  },
  throttled: async () => refusal(429, "rate_limit_exceeded"),
  refused: async () => refusal(400),
  partial: snapshotAs(({ bindings }, step) => ({
    bindings: bindings.filter((_, row) => !isMissed(row, step)),
    partial: true,
  })),
  "empty-partial": snapshotAs(() => ({ bindings: [], partial: true })),
  "bad-row": snapshotAs(({ bindings, partial }, step) => ({
    bindings: bindings.map((binding, row) =>
      isMissed(row, step) ? { ...binding, prs: [{ number: "one" }] } : binding,
    ),
    partial,
  })),
  "no-list": snapshotAs(() => ({ bindings: null, partial: false })),
  "null-nodes": partialData(undefined),
  "null-rollup": partialData("statusCheckRollup"),
};
