import http from "node:http";
import https from "node:https";
import { describeError, SECOND_MS } from "@homeward/base";
import WebSocket from "ws";
import type { Link, Socket, SocketHandlers } from "./link.ts";

const PING_EVERY_MS = 30 * SECOND_MS;
const MAX_FRAME_BYTES = 4 * 1024 * 1024;

/** The process's own agent knows the proxy, and `ws` would pass it by. */
export function agentFor(url: string): http.Agent {
  return /^wss:/i.test(url) ? https.globalAgent : http.globalAgent;
}

/** The URL can hold a ticket, so no reason quotes it. */
export function openWebSocket(
  link: Omit<Link, "openSocket">,
  url: string,
  { onMessage, onClose }: SocketHandlers,
): Promise<Socket> {
  link.signal.throwIfAborted();
  if (!/^wss?:$/.test(URL.parse(url)?.protocol ?? "")) {
    throw new Error("The platform gave no WebSocket address.");
  }
  const wire = new WebSocket(url, { maxPayload: MAX_FRAME_BYTES, agent: agentFor(url) });
  const socket: Socket = { send: (data) => wire.readyState === wire.OPEN && wire.send(data) };
  let wasHeard = true;

  // A connection that a sleeping laptop or a router has lost never says so.
  function ping(): void {
    if (!wasHeard) throw new Error("The platform has stopped answering.");
    wasHeard = false;
    wire.ping();
  }

  wire.on("pong", () => (wasHeard = true));
  wire.on("message", async (data: Buffer, isBinary) => {
    wasHeard = true;
    try {
      if (!link.signal.aborted) await onMessage(isBinary ? data : String(data), socket);
    } catch (error) {
      link.drop(`A message could not be taken: ${describeError(error)}`);
    }
  });
  wire.on("error", (error) => link.drop(describeError(error)));
  wire.on("close", (code) => {
    if (!link.signal.aborted) onClose?.(code);
    link.drop(`The socket closed with code ${code}.`);
  });
  return new Promise((resolve, reject) => {
    link.signal.addEventListener("abort", () => {
      wire.terminate();
      reject(link.signal.reason);
    });
    wire.on("open", () => {
      link.every(PING_EVERY_MS, ping);
      resolve(socket);
    });
  });
}
