import { DAY_MS, describeError, MINUTE_MS, SECOND_MS } from "@homeward/base";
import { decryptFile, WSClient, type WsFrame } from "@wecom/aibot-node-sdk";
import type { Attachment } from "../../chat/outbox/media.ts";
import type { ChannelHost, Platform } from "../../chat/platform.ts";
import type { Link } from "../../chat/wire/link.ts";
import { agentFor, openWebSocket } from "../../chat/wire/web-socket.ts";
import type { WeComConfig } from "./config.ts";
import { createTransport, type Subscription } from "./messages.ts";
import { readMessage, readPress, type SealedFile, type WeComAddress } from "./read-callback.ts";

/** Two programs that took the bot back from each other at once would each lose messages. */
const DISPLACED_WAIT_MS = 15 * MINUTE_MS;
const CHECK_LIMIT_MS = 10 * SECOND_MS;
/** Longer than a message's id is remembered. */
const FIRST_SEEN_LIFE_MS = 45 * DAY_MS;
/** Anyone can rent a bucket on myqcloud.com, so WeCom's is named in full. */
const FILE_HOSTS = [
  "ww-aibot-img-1258476243.cos.ap-guangzhou.myqcloud.com",
  "*.weixin.qq.com",
  "*.qpic.cn",
];

const ignore = (): void => {};

export function createWeCom({ botId, secret, wsUrl }: WeComConfig, host: ChannelHost): Platform {
  let subscription: Subscription | undefined;
  const current = (): Subscription | undefined =>
    subscription?.link.signal.aborted ? undefined : subscription;
  const { sendFile, ...transport } = createTransport(current, host.storage);

  function firstSeenMs(id: string): number {
    const seen = host.storage.get(`seen:${id}`) ?? String(host.now());
    host.storage.set(`seen:${id}`, seen, FIRST_SEEN_LIFE_MS);
    return Number(seen);
  }

  function takeMessage(frame: WsFrame): void {
    const message = readMessage(frame, firstSeenMs);
    if (message) host.receive(message);
  }

  /** A card can be changed only now, within five seconds of the press. */
  function takePress(frame: WsFrame, client: WSClient): void {
    const press = readPress(frame.body);
    const result = press && host.press(press);
    if (!press || !result?.accepted) return;
    const notice = { card_type: "text_notice", main_title: { title: result.text } };
    client.updateTemplateCard(frame, { ...notice, task_id: press.taskId }).catch(ignore);
  }

  /** WeCom wants no acknowledgement, and delivers nothing again. The SDK would swallow the error. */
  function orReportLoss(take: () => void): void {
    try {
      take();
    } catch (error) {
      host.log.error(
        { error: describeError(error) },
        "A WeCom message was not stored, and is lost",
      );
    }
  }

  function connect(link: Link): Promise<void> {
    const client = new WSClient({
      botId,
      secret,
      wsUrl,
      // Homeward dials again, and does not give up.
      maxReconnectAttempts: 0,
      maxAuthFailureAttempts: 0,
      // The default prints every message.
      logger: { debug: ignore, info: ignore, warn: ignore, error: ignore },
      wsOptions: { agent: agentFor(wsUrl) },
    });
    client.on("message", (frame) => orReportLoss(() => takeMessage(frame)));
    client.on("event.template_card_event", (frame) => orReportLoss(() => takePress(frame, client)));
    client.on("event.disconnected_event", () => {
      const reason = "Another program has connected as this bot. Stop it: a bot takes only one.";
      link.drop(reason, { retryAfterMs: DISPLACED_WAIT_MS });
    });
    client.on("disconnected", (reason) => link.drop(`The connection closed (${reason}).`));
    client.on("error", ({ message }) => {
      const advice = /^Authentication/.test(message)
        ? " Check the channel's botId and secret."
        : "";
      link.drop(`${message.replaceAll(secret, "[secret]")}.${advice}`);
    });
    return new Promise((resolve) => {
      link.signal.addEventListener("abort", () => {
        // Not from inside the SDK's own handler, which goes on to use the socket.
        queueMicrotask(() => client.disconnect());
        resolve();
      });
      client.on("authenticated", () => {
        subscription = { client, link };
        resolve();
      });
      client.connect();
    });
  }

  /** The SDK's own download has no limit, and goes to any host. */
  async function fetchFile({ ref }: Attachment): Promise<Uint8Array> {
    const { url, aeskey }: SealedFile = JSON.parse(ref);
    const sealed = await host.download(url, {
      hosts: [...FILE_HOSTS, wsUrl.replace(/^ws/i, "http")],
    });
    return aeskey ? decryptFile(Buffer.from(sealed), aeskey) : sealed;
  }

  return {
    ...transport,
    isPublic: false,
    connect,
    media: { fetch: fetchFile, send: sendFile },
    addressOf: (chat) => JSON.stringify({ chat } satisfies WeComAddress),
    account: () => botId,
    check: () => checkServer(wsUrl, host),
  };
}

async function checkServer(wsUrl: string, host: Pick<ChannelHost, "after">): Promise<string> {
  const ending = new AbortController();
  const drop = (reason: string): void => ending.abort(new Error(`No answer from WeCom: ${reason}`));
  const cancelLimit = host.after(CHECK_LIMIT_MS, () => drop("connecting took too long."));
  try {
    await openWebSocket({ signal: ending.signal, drop, every: ignore }, wsUrl, {
      onMessage: ignore,
    });
    return "WeCom answers. The secret is not tried: a login would cut off the running bot.";
  } finally {
    cancelLimit();
    ending.abort();
  }
}
