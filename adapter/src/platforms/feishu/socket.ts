import { describeError, MINUTE_MS, SECOND_MS } from "@homeward/base";
import { EventDispatcher, type HttpInstance, LoggerLevel, WSClient } from "@larksuiteoapi/node-sdk";
import { z } from "zod";
import type { ChannelHost } from "../../chat/platform.ts";
import type { Link } from "../../chat/wire/link.ts";
import { request } from "../../chat/wire/request.ts";
import { agentFor } from "../../chat/wire/web-socket.ts";
import { codeOf, read } from "./api.ts";
import type { FeishuConfig } from "./config.ts";
import type { EventHandlers } from "./events.ts";

/** Without it, the SDK never notices a dead socket. */
const PONG_LIMIT_SECONDS = 30;
const BAD_CREDENTIALS = 514;
const BAD_CREDENTIALS_WAIT_MS = 10 * MINUTE_MS;

/** Opens one long connection through the SDK, which is closed before it can dial a second. */
export function openSocket(
  { clientId, clientSecret, baseUrl }: FeishuConfig,
  handlers: EventHandlers,
  host: Pick<ChannelHost, "fetch" | "log">,
  link: Link,
): Promise<void> {
  const { promise: ready, resolve, reject } = Promise.withResolvers<void>();

  /** The SDK sets its timers after it has told us, and only those already set end with `close`. */
  function dropSoon(reason: string): void {
    queueMicrotask(() => link.drop(reason));
  }

  /** The SDK's one request. On its own it would hide a refusal's cause, and try for ever. */
  async function askForEndpoint({ url, data }: { url: string; data: unknown }): Promise<unknown> {
    let retryAfterMs: number | undefined;
    try {
      const answer = await request(host.fetch, url, { json: data, signal: link.signal });
      if (codeOf(answer) === BAD_CREDENTIALS) retryAfterMs = BAD_CREDENTIALS_WAIT_MS;
      return read(answer, z.looseObject({}));
    } catch (error) {
      link.drop(describeError(error), { retryAfterMs });
      throw error;
    }
  }

  /** A handshake that fails is told to the logger alone. */
  function error(...words: unknown[]): void {
    if (link.signal.aborted) return;
    const reason = `Feishu's SDK says: ${words.flat().join(" ")}`;
    if (client.getConnectionStatus().state !== "connected") dropSoon(reason);
    else host.log.warn({ reason }, "An event from Feishu could not be taken");
  }

  const ignore = (): void => {};
  const logging = {
    loggerLevel: LoggerLevel.error,
    logger: { error, warn: ignore, info: ignore, debug: ignore, trace: ignore },
  };
  const client = new WSClient({
    ...logging,
    appId: clientId,
    appSecret: clientSecret,
    domain: baseUrl,
    httpInstance: { request: askForEndpoint } as HttpInstance,
    agent: agentFor(baseUrl.replace(/^http/i, "ws")),
    handshakeTimeoutMs: 30 * SECOND_MS,
    wsConfig: { pingTimeout: PONG_LIMIT_SECONDS },
    onReady: resolve,
    onError: (cause) => dropSoon(describeError(cause)),
    onReconnecting: () => dropSoon("The socket closed."),
  });
  link.signal.addEventListener("abort", () => {
    client.close({ force: true });
    reject(link.signal.reason);
  });
  // It resolves before it has connected.
  client.start({ eventDispatcher: new EventDispatcher(logging).register(handlers) }).catch(reject);
  return ready;
}
