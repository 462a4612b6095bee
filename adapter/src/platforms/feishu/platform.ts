import { DAY_MS, describeError, MINUTE_MS } from "@homeward/base";
import { z } from "zod";
import { listenForWebhooks } from "../../channels/webhook-port.ts";
import type { Card } from "../../chat/outbox/card.ts";
import type { OutgoingFile } from "../../chat/outbox/media.ts";
import type { Destination, OutgoingPart, SendResult } from "../../chat/outbox/part.ts";
import type { ChannelHost, Platform } from "../../chat/platform.ts";
import type { TurnSignal } from "../../chat/turns/message.ts";
import { type Answer, failureOf } from "../../chat/wire/request.ts";
import { chatOf, readAddress, writeAddress } from "./address.ts";
import { codeOf, createApi, read, resultOf } from "./api.ts";
import { contentOf, feishuDialect } from "./cards.ts";
import type { FeishuConfig } from "./config.ts";
import { createEventHandlers } from "./events.ts";
import { openSocket } from "./socket.ts";
import { createWebhookApp } from "./webhooks.ts";

/** Feishu knows a `uuid` for an hour, by its own clock. */
const DEDUPES_FOR_MS = 55 * MINUTE_MS;
const STREAM_EVERY_MS = 1500;
const MAX_IMAGE_BYTES = 10_000_000;
const MESSAGE_GONE = [230011, 231003];

const botSchema = z.object({ bot: z.object({ open_id: z.string(), app_name: z.string() }) });
const sentSchema = z.object({ data: z.object({ message_id: z.string() }) });
const reactionSchema = z.object({ data: z.object({ reaction_id: z.string() }) });
const uploadSchema = z.object({
  data: z.union([z.object({ image_key: z.string() }), z.object({ file_key: z.string() })]),
});

type Bot = z.output<typeof botSchema>["bot"];

export function createFeishu(config: FeishuConfig, host: ChannelHost): Platform {
  const api = createApi(config, host);
  const foldAfter = config.collapsible ? config.collapsibleThreshold : undefined;
  let bot: Bot | undefined;
  let stopListening: (() => Promise<void>) | undefined;

  async function whoAmI(): Promise<Bot> {
    bot ??= read(await api.call("/bot/v3/info"), botSchema).bot;
    return bot;
  }

  const handlers = createEventHandlers(api, host, {
    appId: config.clientId,
    openId: async () => (await whoAmI()).open_id,
  });

  async function deliver({ id, address }: Destination, message: object): Promise<Answer> {
    const { userId, group } = readAddress(address);
    const json = { ...message, uuid: id };
    if (group !== undefined) {
      const answer = await api.call(`${pathOf(group.messageId)}/reply`, { json });
      if (!MESSAGE_GONE.includes(codeOf(answer) ?? 0)) return answer;
    }
    return api.call(`/im/v1/messages?receive_id_type=${group ? "chat_id" : "open_id"}`, {
      json: { ...json, receive_id: group?.chatId ?? userId },
    });
  }

  function send(part: OutgoingPart | Card): Promise<SendResult> {
    const message = { msg_type: "interactive", content: contentOf(part, foldAfter) };
    return deliver(part, message).then((answer) => {
      const result = resultOf(answer);
      const ref = sentSchema.safeParse(answer.json).data?.data.message_id;
      return result.outcome === "sent" ? { ...result, ref } : result;
    }, failureOf);
  }

  function update(card: Card, messageId: string): Promise<SendResult> {
    const json = { content: contentOf(card, foldAfter) };
    return api.call(pathOf(messageId), { method: "PATCH", json }).then(resultOf, failureOf);
  }

  async function sendFile(file: OutgoingFile): Promise<SendResult> {
    const { name, bytes } = file;
    const kind = bytes.length > MAX_IMAGE_BYTES ? "file" : file.kind;
    const body = new FormData();
    body.set(`${kind}_type`, kind === "image" ? "message" : "stream");
    if (kind === "file") body.set("file_name", name);
    body.set(kind, new File([new Uint8Array(bytes)], name));
    let content: string;
    try {
      const answer = await api.call(`/im/v1/${kind}s`, { body, timeLimitMs: 2 * MINUTE_MS });
      const result = resultOf(answer);
      if (result.outcome === "refused" || result.outcome === "deferred") return result;
      content = JSON.stringify(read(answer, uploadSchema).data);
    } catch (error) {
      return { outcome: "deferred", reason: describeError(error) };
    }
    return deliver(file, { msg_type: kind, content }).then(resultOf, failureOf);
  }

  async function react({ messageId, state }: TurnSignal): Promise<void> {
    const [path, key] = [`${pathOf(messageId)}/reactions`, `reaction:${messageId}`];
    if (state === "started") {
      const answer = await api.call(path, { json: { reaction_type: { emoji_type: "OnIt" } } });
      return host.storage.set(key, read(answer, reactionSchema).data.reaction_id, DAY_MS);
    }
    const reactionId = host.storage.get(key);
    if (reactionId === undefined) return;
    await api.call(`${path}/${encodeURIComponent(reactionId)}`, { method: "DELETE" });
  }

  const bySocket: Pick<Platform, "connect"> = {
    async connect(link) {
      await openSocket(config, handlers, host, link);
      await whoAmI();
    },
  };
  const byWebhook = (port: number): Pick<Platform, "start" | "stop"> => ({
    async start() {
      const { log } = host;
      const app = createWebhookApp(config, handlers, log);
      stopListening = await listenForWebhooks(app, { host: config.webhookHost, port, log });
    },
    stop: async () => stopListening?.(),
  });

  return {
    ...(config.webhookPort === undefined ? bySocket : byWebhook(config.webhookPort)),
    isPublic: false,
    dialect: feishuDialect,
    chatOf,
    send,
    dedupesForMs: DEDUPES_FOR_MS,
    cards: { hasButtons: true, streamEveryMs: STREAM_EVERY_MS, post: send, update },
    media: { fetch: ({ ref }) => api.download(ref), send: sendFile },
    onTurn: react,
    addressOf: (userId) => (userId.startsWith("ou_") ? writeAddress({ userId }) : undefined),
    account: () => bot?.app_name,
    check: async () => `Signed in to Feishu as ${(await whoAmI()).app_name}.`,
  };
}

function pathOf(messageId: string): string {
  return `/im/v1/messages/${encodeURIComponent(messageId)}`;
}
