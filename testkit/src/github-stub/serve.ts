import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { createGitHubStub, type GitHubStub, type StubOptions } from "./stub.ts";

export interface ServeOptions extends Omit<StubOptions, "baseUrl" | "logsUrl"> {
  /** An Enterprise Server unless given. As `github.com` the API is at the root. */
  as?: "enterprise-server" | "github.com";
}

export interface ServedGitHubStub extends GitHubStub {
  close(): Promise<void>;
}

async function listen(): Promise<{ server: Server; origin: string }> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  return { server, origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

/** Serves a new stub on two loopback ports: one for the API, and one as the host of job logs. */
export async function serveGitHubStub(options: ServeOptions): Promise<ServedGitHubStub> {
  const [api, logs] = [await listen(), await listen()];
  const place =
    options.as === "github.com"
      ? { baseUrl: api.origin, webUrl: "https://github.com" }
      : { baseUrl: `${api.origin}/api/v3` };
  const stub = createGitHubStub({ ...place, ...options, logsUrl: logs.origin });

  for (const { server, origin } of [api, logs]) {
    const listener = getRequestListener(
      async (request, { incoming }) => {
        // Any host name is taken for ours, so that a client can use the stub as its HTTP proxy.
        const { pathname, search } = new URL(request.url);
        const { method, headers } = request;
        const body = method === "GET" ? undefined : await request.text();
        return stub
          .fetch(origin + pathname + search, { method, headers, body, redirect: "manual" })
          .catch(() => {
            incoming.socket.destroy();
            return new Response();
          });
      },
      { overrideGlobalObjects: false },
    );
    server.on("request", listener);
  }

  async function close(): Promise<void> {
    for (const { server } of [api, logs]) {
      server.close().closeAllConnections();
      await once(server, "close");
    }
  }
  return { ...stub, close };
}
