import type { Schemas } from "@homeward/sdk";
import type { Route } from "../scenario/scenario.ts";
import type { Call } from "./journal.ts";
import type { Run } from "./run.ts";

export interface Outgoing {
  call: Call;
  request: Request;
}

const DAEMON_ROUTES: [RegExp, Route][] = [
  [/^\/sessions\/pr-bindings$/, "snapshot"],
  [/\/prompt$/, "prompt"],
  [/\/turns\//, "turn"],
  [/\/resume$/, "resume"],
  [/\/detach$/, "detach"],
  [/\/settle$/, "settle"],
  [/^\/session$/, "create"],
];

function gitHubRoute(method: string, path: string): Route {
  if (path.endsWith("/graphql")) return "query";
  return method === "POST" && path.endsWith("/comments") ? "post" : "rest";
}

/** Enters a request in the journal. Reading its body uses it up, so it may come back as a copy. */
export async function describeCall({ world, journal }: Run, request: Request): Promise<Outgoing> {
  const { url, method, headers } = request;
  const path = url.slice(url.indexOf("/", "https://".length));
  const index = world.daemons.findIndex(({ baseUrl }) => url === baseUrl + path);
  const daemon = index === -1 ? undefined : index;
  const route =
    daemon === undefined
      ? gitHubRoute(method, path)
      : (DAEMON_ROUTES.find(([pattern]) => pattern.test(path))?.[1] ?? "other");
  world.clock.jump(1);
  const sentAtMs = world.clock.now();
  const call: Call = {
    step: journal.step,
    route,
    method,
    path,
    daemon,
    sentAtMs,
    endedAtMs: sentAtMs,
  };
  journal.calls.push(call);
  call.sessionId = /^\/session\/([^/]+)/.exec(path)?.[1];
  if (route === "detach") call.clientId = headers.get("x-qwen-client-id") ?? undefined;
  if (route !== "prompt" && route !== "settle") return { call, request };

  const body = await request.text();
  const { prompt, idempotencyKey } = JSON.parse(body) as Partial<Schemas["PromptRequest"]>;
  call.key = idempotencyKey;
  call.text = prompt?.map(({ text }) => text).join("\n");
  return { call, request: new Request(url, { method, headers, body }) };
}
