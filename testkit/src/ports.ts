import { randomInt } from "node:crypto";
import { createSocket } from "node:dgram";
import { connect, createServer } from "node:net";

/**
 * A daemon keeps its port through a restart. Systems hand out ports above this range to outgoing
 * connections, which could take one of those in the gap.
 */
const PORTS = { first: 20_000, last: 32_000 };
const MOST_TRIES = 50;

/** Until `released`, or this process's end, no other caller gets the port, even if nothing listens. */
export async function findFreePort(
  released?: AbortSignal,
  choose = (): number => randomInt(PORTS.first, PORTS.last),
): Promise<number> {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const port = choose();
    if ((await reserve(port, released)) && (await canListen(port))) return port;
  }
  throw new Error(`Found no free loopback port from ${PORTS.first} to ${PORTS.last}.`);
}

/** Holds the UDP port of that number, which keeps no server from the TCP one. */
function reserve(port: number, signal: AbortSignal | undefined): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = createSocket({ type: "udp4", signal }).unref();
    socket.on("error", () => socket.close(() => resolve(false)));
    socket.bind(port, "127.0.0.1", () => resolve(true));
  });
}

function canListen(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const server = createServer().on("error", () => resolve(false));
    server.listen(port, "127.0.0.1", () => server.close(() => resolve(true)));
  });
}

export function isListening(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(port, "127.0.0.1").on("error", () => resolve(false));
    socket.on("connect", () => {
      socket.destroy();
      resolve(true);
    });
  });
}
