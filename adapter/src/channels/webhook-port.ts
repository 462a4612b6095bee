import { hash, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { describeError, type Log, SECOND_MS } from "@homeward/base";
import { getRequestListener } from "@hono/node-server";
import type { Hono } from "hono";

/** GitHub gives up after 10 s, and the others sooner, so a slower sender is none of them. */
const REQUEST_TIMEOUT_MS = 15 * SECOND_MS;
const MAX_CONNECTIONS = 64;

/** Opens a port that serves nothing else, so it is safe to tunnel. Returns the way to close it. */
export async function listenForWebhooks(
  app: Hono,
  { host, port, log }: { host: string; port: number; log: Log },
): Promise<() => Promise<void>> {
  const server = createServer(
    // By default Node looks for late requests only every 30 s.
    { requestTimeout: REQUEST_TIMEOUT_MS, connectionsCheckingInterval: SECOND_MS },
    getRequestListener(app.fetch, { overrideGlobalObjects: false }),
  );
  server.maxConnections = MAX_CONNECTIONS;
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const inUse = (error as NodeJS.ErrnoException).code === "EADDRINUSE";
    const cause = inUse ? "the port is in use" : describeError(error);
    throw new Error(
      `Cannot listen for webhooks on ${host}:${port}: ${cause}. Change webhookPort or webhookHost.`,
      { cause: error },
    );
  }
  log.info({ host, port: (server.address() as AddressInfo).port }, "Listening for webhooks");

  return async () => {
    server.close();
    server.closeAllConnections();
    await once(server, "close");
  };
}

/** How long it takes tells nothing of `expected`, not even its length. */
export function isSameSecret(given: string, expected: string): boolean {
  return timingSafeEqual(hash("sha256", given, "buffer"), hash("sha256", expected, "buffer"));
}
