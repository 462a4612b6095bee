import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { describeError, MINUTE_MS } from "@homeward/base";
import { getRequestListener } from "@hono/node-server";
import type { Home } from "../home/home-folder.ts";
import { readLiveOwner } from "../home/owner.ts";

const LOOPBACK_OF_WILDCARD = new Map([
  ["0.0.0.0", "127.0.0.1"],
  ["::", "::1"],
]);

interface Address {
  host: string;
  port: number;
}

interface Listener extends AsyncDisposable {
  url: string;
  /** `url`, with a host that a program on this machine can connect to. */
  localUrl: string;
  /** Requests wait until this is called. */
  answerWith(fetch: Parameters<typeof getRequestListener>[0]): void;
}

/** Takes the port before anything is opened or started, so that a port in use changes nothing. */
export async function listen({ host, port }: Address, home: Home): Promise<Listener> {
  const ready = Promise.withResolvers<RequestListener>();
  const server = createServer(async (request, response) =>
    (await ready.promise)(request, response),
  );
  // After a stall, timers run before sockets are read, and would reset a request that came in time.
  server.keepAliveTimeoutBuffer = MINUTE_MS;
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    throw new Error(explain(error, { host, port }, home));
  }

  const chosenPort = (server.address() as AddressInfo).port;
  return {
    url: urlOf({ host, port: chosenPort }),
    localUrl: urlOf({ host: LOOPBACK_OF_WILDCARD.get(host) ?? host, port: chosenPort }),
    answerWith(fetch): void {
      const handle = getRequestListener(fetch);
      server.removeAllListeners("request").on("request", handle);
      ready.resolve(handle);
    },
    async [Symbol.asyncDispose](): Promise<void> {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}

function urlOf({ host, port }: Address): string {
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

function explain(error: unknown, { host, port }: Address, home: Home): string {
  if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE") {
    return `Cannot listen on ${host}, port ${port}: ${describeError(error)}. Check --host and --port.`;
  }
  const owner = readLiveOwner(home);
  return owner?.url.endsWith(`:${port}`)
    ? `Another Homeward process (${owner.pid}) is already serving ${home.folder}, at ${owner.url}.`
    : `Port ${port} on ${host} is already in use. Free it, or choose another with --port.`;
}
