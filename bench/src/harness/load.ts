import { once } from "node:events";
import { connect, type Socket } from "node:net";
import { SECOND_MS } from "@homeward/base";
import { sum } from "../report/statistics.ts";
import { TOKEN } from "./client.ts";
import type { Server } from "./server.ts";
import { newAlert } from "./sessions.ts";

const CLIENTS = 32;
const BURST_MS = SECOND_MS;

/**
 * Clients that each send a prompt as soon as their last is answered. They write to bare sockets: an
 * HTTP client needs as much time for a request as the fastest server does, and would cap its rate.
 */
export interface Load {
  /** Sends for a second, and returns the 202s a second. */
  burst(): Promise<number>;
  admitted(): number;
}

export function createLoad({ origin }: Server, path: string): Load {
  const { host, hostname, port } = new URL(origin);
  const head = [
    `POST ${path} HTTP/1.1`,
    `host: ${host}`,
    `authorization: Bearer ${TOKEN}`,
    "content-type: application/json",
    `content-length: ${newAlert().length}`,
  ].join("\r\n");
  let admitted = 0;

  async function open(): Promise<Socket> {
    const socket = connect({ host: hostname, port: Number(port), noDelay: true });
    await once(socket, "connect");
    return socket.setEncoding("latin1");
  }

  async function burst(): Promise<number> {
    const sockets = await Promise.all(Array.from({ length: CLIENTS }, open));
    const startMs = performance.now();
    const sending = sockets.map((socket) => sendUntil(socket, head, startMs + BURST_MS));
    const count = sum(await Promise.all(sending));
    admitted += count;
    return (count * SECOND_MS) / (performance.now() - startMs);
  }

  return { burst, admitted: () => admitted };
}

/** Resolves to the number of 202s. Any other answer is an error. */
function sendUntil(socket: Socket, head: string, endMs: number): Promise<number> {
  const { promise, resolve, reject } = Promise.withResolvers<number>();
  const send = (): unknown => socket.write(`${head}\r\n\r\n${newAlert()}`);
  let answer = "";
  let count = 0;

  socket.on("data", (text: string) => {
    answer += text;
    // Every answer is one flat JSON object.
    if (!answer.includes("}")) return;
    if (!answer.includes("HTTP/1.1 202")) return reject(new Error(`A prompt got: ${answer}`));
    answer = "";
    count += 1;
    if (performance.now() < endMs) send();
    else resolve(count);
  });
  socket.on("error", reject).on("close", () => reject(new Error("A server hung up on a client.")));
  send();
  return promise.finally(() => socket.destroy());
}
