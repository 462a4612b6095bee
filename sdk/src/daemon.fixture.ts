import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

type Route = "pr-bindings" | "prompt" | "resume" | "detach";
export type Answer = () => Response | Promise<Response>;

export const answer =
  (status: number, body?: unknown, headers = {}): Answer =>
  () =>
    new Response(typeof body === "object" ? JSON.stringify(body) : (body as string), {
      status,
      headers,
    });

export const refuse = (status: number, code?: string, headers = {}) =>
  answer(status, { error: `Refused with ${code}.`, code }, headers);

export const connectionReset: Answer = () => {
  throw new TypeError("fetch failed", {
    cause: Object.assign(new Error("other side closed"), { code: "UND_ERR_SOCKET" }),
  });
};

export const row = (sessionId: string, extras = {}) => ({
  sessionId,
  workspaceCwd: "/srv/widgets",
  updatedAt: "2026-11-04T09:30:00.000Z",
  prs: [{ number: 7, url: "https://github.com/acme/widgets/pull/7" }],
  ...extras,
});

/** Gives each route's answers in order, and repeats the last. */
export function scriptedDaemon(script: Partial<Record<Route, Answer[]>>) {
  const requests: { route: Route; url: string; headers: Headers; body: unknown }[] = [];

  async function fetch(request: Request) {
    const route = new URL(request.url).pathname.split("/").at(-1) as Route;
    const text = await request.text();
    const earlier = requests.filter((other) => other.route === route).length;
    const { url, headers } = request;
    requests.push({ route, url, headers, body: text ? JSON.parse(text) : undefined });
    return (script[route]![earlier] ?? script[route]!.at(-1)!)();
  }

  return {
    options: { baseUrl: "http://daemon.test", token: "the-token", fetch },
    requests,
    routes: () => requests.map(({ route }) => route),
  };
}

export async function listenOnLoopback(listener: RequestListener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  async function close() {
    server.closeAllConnections();
    await new Promise((resolve) => server.close(resolve));
  }
  onTestFinished(close);
  return { baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close };
}
