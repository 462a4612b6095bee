import { Hono } from "hono";
import { type LoopbackApp, type LoopbackServer, serveLoopback } from "../loopback-server.ts";
import { createGitHubStub, type GitHubStub, type StubOptions } from "./stub.ts";

export interface ServeOptions extends Omit<StubOptions, "baseUrl" | "logsUrl"> {
  /** An Enterprise Server unless given. As `github.com` the API is at the root. */
  as?: "enterprise-server" | "github.com";
}

export interface ServedGitHubStub extends GitHubStub {
  close(): Promise<void>;
}

/** Serves a new stub on two loopback ports: one for the API, and one as the host of job logs. */
export async function serveGitHubStub(options: ServeOptions): Promise<ServedGitHubStub> {
  async function listen(): Promise<LoopbackServer> {
    const app: LoopbackApp = new Hono();
    app.all("*", async ({ req: { raw: request }, env }) => {
      // Any host name is taken for ours, so that a client can use the stub as its HTTP proxy.
      const { pathname, search } = new URL(request.url);
      const { method, headers } = request;
      const body = method === "GET" ? undefined : await request.text();
      return stub
        .fetch(server.baseUrl + pathname + search, { method, headers, body, redirect: "manual" })
        .catch(() => {
          env.incoming.socket.destroy();
          return new Response();
        });
    });
    const server = await serveLoopback(app);
    return server;
  }

  const [api, logs] = [await listen(), await listen()];
  const place =
    options.as === "github.com"
      ? { baseUrl: api.baseUrl, webUrl: "https://github.com" }
      : { baseUrl: `${api.baseUrl}/api/v3` };
  const stub = createGitHubStub({ ...place, ...options, logsUrl: logs.baseUrl });
  return { ...stub, close: () => api.close().then(logs.close) };
}
