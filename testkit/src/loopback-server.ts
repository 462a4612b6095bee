import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { type HttpBindings, serve } from "@hono/node-server";
import type { Hono } from "hono";
import { type WebSocket, WebSocketServer } from "ws";

/** A handler loses its answer with `c.env.incoming.socket.destroy()`. */
export type LoopbackApp = Hono<{ Bindings: HttpBindings }>;

export interface LoopbackServer {
  /** `http://127.0.0.1:PORT` */
  baseUrl: string;
  /** `ws://127.0.0.1:PORT`. Any path is accepted. */
  socketUrl: string;
  /** The WebSockets that are open now. */
  sockets: ReadonlySet<WebSocket>;
  /** Cuts every WebSocket as a failing network does, with no closing frame. */
  dropSockets(): void;
  close(): Promise<void>;
}

/** Serves a stand-in's HTTP routes, and its WebSockets if it has any, on one loopback port. */
export async function serveLoopback(
  app: LoopbackApp,
  onSocket?: (socket: WebSocket, url: URL) => void,
): Promise<LoopbackServer> {
  const server = serve({
    fetch: app.fetch,
    port: 0,
    hostname: "127.0.0.1",
    overrideGlobalObjects: false,
  }) as Server;
  await once(server, "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;

  const upgrades = new WebSocketServer({ server });
  upgrades.on("connection", (socket, request) => {
    // A client that is killed resets its connection, which `close` reports as well.
    socket.on("error", () => {});
    if (onSocket) onSocket(socket, new URL(request.url ?? "/", `ws://${host}`));
    else socket.terminate();
  });

  function dropSockets(): void {
    for (const socket of upgrades.clients) socket.terminate();
  }

  return {
    baseUrl: `http://${host}`,
    socketUrl: `ws://${host}`,
    sockets: upgrades.clients,
    dropSockets,
    async close() {
      dropSockets();
      upgrades.close();
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
