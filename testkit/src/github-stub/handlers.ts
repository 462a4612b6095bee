import { type HttpHandler, http } from "msw";
import { type Call, notFound, type Route, refuse } from "./call.ts";
import { type Faults, serveWith } from "./faults.ts";
import { answerGraphql } from "./graphql/answer.ts";
import type { Exchange, Resource } from "./history.ts";
import type { Limits } from "./limits.ts";
import { accountRoutes } from "./rest/accounts.ts";
import { checkRoutes } from "./rest/checks.ts";
import { conversationRoutes } from "./rest/conversation.ts";
import { answerLogDownload, logRoutes } from "./rest/logs.ts";
import { notificationRoutes } from "./rest/notifications.ts";
import { pullRoutes } from "./rest/pulls.ts";
import type { State } from "./state.ts";

export interface Service {
  state: State;
  limits: Limits;
  faults: Faults;
  /** A query about more pull requests than this times out. */
  maxPullsPerQuery: number;
  inFlight: number;
}

const MAX_CONCURRENT_REQUESTS = 100;

const REST_ROUTES: Route[] = [
  ...notificationRoutes,
  ...accountRoutes,
  ...conversationRoutes,
  ...logRoutes,
  ...checkRoutes,
  ...pullRoutes,
];

export function createHandlers(service: Service): HttpHandler[] {
  const { baseUrl, graphqlUrl, logsUrl } = service.state.addresses;
  const graphql: Route = {
    method: "post",
    path: "/graphql",
    answer: (call) => answerGraphql(call, service.maxPullsPerQuery),
  };
  const unknown: Route = { method: "get", path: "/*", answer: notFound };
  return [
    http.post(graphqlUrl, (info) => serve(service, "graphql", graphql, info)),
    ...REST_ROUTES.map((route) =>
      http[route.method](baseUrl + route.path, (info) => serve(service, "core", route, info)),
    ),
    http.get(`${logsUrl}/logs/:id`, ({ request, params }) => {
      const exchange = begin(service.state, request, "logs");
      const download = (): Response => answerLogDownload(service.state, request, Number(params.id));
      return finish(exchange, serveWith(service.faults.take(exchange), exchange, download));
    }),
    http.all(`${new URL(baseUrl).origin}/*`, (info) => serve(service, "core", unknown, info)),
  ];
}

function begin(state: State, request: Request, resource: Exchange["resource"]): Exchange {
  const exchange: Exchange = {
    atMs: state.clock.now(),
    method: request.method,
    path: request.url.replace(state.addresses.baseUrl, "").replace(/^https?:\/\/[^/]+/, ""),
    resource,
    headers: request.headers,
    cost: 0,
    shown: [],
  };
  state.exchanges.push(exchange);
  return exchange;
}

async function finish(exchange: Exchange, answer: Promise<Response>): Promise<Response> {
  const response = await answer;
  if (response.type !== "error") exchange.status = response.status;
  return response;
}

async function serve(
  service: Service,
  resource: Resource,
  route: Route,
  { request, params }: { request: Request; params: Call["params"] },
): Promise<Response> {
  const exchange = begin(service.state, request, resource);
  service.inFlight += 1;
  try {
    if (service.inFlight > MAX_CONCURRENT_REQUESTS) service.limits.impose({ form: "retry-after" });
    return await finish(exchange, answer(service, { resource, route, request, params, exchange }));
  } finally {
    service.inFlight -= 1;
  }
}

interface Arrival extends Pick<Call, "params" | "exchange"> {
  resource: Resource;
  route: Route;
  request: Request;
}

async function answer({ state, limits, faults }: Service, arrival: Arrival): Promise<Response> {
  const { resource, route, request, params, exchange } = arrival;
  const { headers } = request;
  const caller = state.tokens.get(headers.get("authorization")?.replace(/^\w+ /, "") ?? "");
  if (caller === undefined) return refuse(401, "Bad credentials");
  const body = await readBody(request);
  if (body === undefined) return refuse(400, "Problems parsing JSON");
  exchange.operation = /^\s*(?:query|mutation)\s+(\w+)/.exec(String(body.query))?.[1];
  exchange.variables = body.variables;

  const charged = async (): Promise<Response> => {
    const fault = faults.take(exchange);
    const url = new URL(request.url);
    const call: Call = { state, limits, caller, exchange, fault, url, headers, params, body };
    const response = await serveWith(fault, exchange, () => route.answer(call));
    if (resource === "core" && response.status !== 304) {
      exchange.cost = 1;
      limits.quota(resource).used += 1;
    }
    return response;
  };
  const response = limits.admit(exchange, resource, route.path) ?? (await charged());
  if (response.type === "error") return response;
  for (const [name, value] of Object.entries(limits.headers(resource))) {
    response.headers.set(name, value);
  }
  response.headers.set("date", new Date(state.clock.now()).toUTCString());
  return response;
}

async function readBody(request: Request): Promise<Call["body"] | undefined> {
  const text = request.body === null ? "" : await request.text();
  try {
    return Object(JSON.parse(text || "{}"));
  } catch {
    return undefined;
  }
}
