import { DAY_MS, describeError, MINUTE_MS, SECOND_MS } from "@homeward/base";
import type { TemplateCard, WSClient } from "@wecom/aibot-node-sdk";
import { z } from "zod";
import type { Card } from "../../chat/outbox/card.ts";
import type { Dialect } from "../../chat/outbox/dialect.ts";
import { escapeSparingly } from "../../chat/outbox/escape-sparingly.ts";
import type { OutgoingFile } from "../../chat/outbox/media.ts";
import type { Destination, SendResult } from "../../chat/outbox/part.ts";
import type { Transport } from "../../chat/outbox/transport.ts";
import type { ChannelStorage } from "../../chat/state/storage.ts";
import type { Link } from "../../chat/wire/link.ts";
import { linkImages } from "../../chat/wire/markdown.ts";
import type { WeComAddress } from "./read-callback.ts";

/** A chat takes 30 messages a minute, and updates may count. */
const STREAM_EVERY_MS = 3 * SECOND_MS;
const CODES = { unknownChat: 93006, tooOften: 846607, notSubscribed: 846609 };
const BUTTON_STYLES: Record<string, number> = { approve: 1, deny: 3 };
const PLAIN_BUTTON = 2;

const refusalSchema = z.object({ errcode: z.number(), errmsg: z.string().default("") });

const dialect: Dialect = {
  limit: { size: 3800, unit: "bytes" },
  escape: escapeSparingly,
  fromMarkdown: linkImages,
  labelOnOwnLine: true,
  sentinel: "<no-reply/>",
};

/** A connection that has logged in. */
export interface Subscription {
  client: WSClient;
  link: Link;
}

export function createTransport(
  current: () => Subscription | undefined,
  storage: ChannelStorage,
): Transport & { sendFile(file: OutgoingFile): Promise<SendResult> } {
  /** The SDK rejects with WeCom's own frame if that refuses, and else with an `Error`. */
  async function attempt(call: (client: WSClient) => Promise<unknown>): Promise<SendResult> {
    const { client, link } = current() ?? {};
    if (!client?.isConnected) return { outcome: "deferred", reason: "WeCom is not connected." };
    try {
      await call(client);
      return { outcome: "sent" };
    } catch (error) {
      const refusal = refusalSchema.safeParse(error).data;
      if (!refusal) return { outcome: "unclear", reason: `WeCom: ${describeError(error)}` };
      const reason = `WeCom answered ${refusal.errcode}: ${refusal.errmsg}.`;
      if (refusal.errcode === CODES.notSubscribed) link?.drop(reason);
      return readRefusal(refusal.errcode, reason);
    }
  }

  /** WeCom refuses a stream after six minutes, or one whose callback it no longer knows. */
  async function stream(card: Card): Promise<SendResult> {
    const { requestId }: WeComAddress = JSON.parse(card.address);
    if (!requestId) return { outcome: "refused", reason: "WeCom streams only an answer." };
    const callback = { headers: { req_id: requestId } };
    if (card.state === "running") {
      return attempt((client) => client.replyStream(callback, card.id, card.text, false));
    }
    const key = `finished:${card.id}`;
    const mayBeFinished = storage.get(key) !== undefined;
    storage.set(key, "", DAY_MS);
    const result = await attempt((client) =>
      client.replyStream(callback, card.id, card.text, true),
    );
    // It refuses a finished stream in the same words, and a refused card is sent again as a message.
    if (mayBeFinished)
      return result.outcome === "refused" ? { ...result, outcome: "unclear" } : result;
    if (result.outcome !== "sent" && result.outcome !== "unclear") storage.delete(key);
    return result;
  }

  function ask(card: Card): Promise<SendResult> {
    const body = { msgtype: "template_card", template_card: buttonCard(card) } as const;
    return attempt((client) => client.sendMessage(chatOf(card), body));
  }

  async function sendFile({ kind, name, bytes, ...to }: OutgoingFile): Promise<SendResult> {
    let mediaId = "";
    const upload = await attempt(async (client) => {
      const options = { type: kind, filename: name };
      mediaId = (await client.uploadMedia(Buffer.from(bytes), options)).media_id;
    });
    if (upload.outcome === "unclear") return { ...upload, outcome: "refused" };
    if (upload.outcome !== "sent") return upload;
    return attempt((client) => client.sendMediaMessage(chatOf(to), kind, mediaId));
  }

  return {
    dialect,
    chatOf: (address) => chatOf({ address }),
    send: ({ text: content, ...to }) =>
      attempt((client) =>
        client.sendMessage(chatOf(to), { msgtype: "markdown", markdown: { content } }),
      ),
    sendFile,
    cards: {
      hasButtons: true,
      streamEveryMs: STREAM_EVERY_MS,
      permissionLimit: { size: 112, unit: "characters" },
      post: (card) => (card.kind === "reply" ? stream(card) : ask(card)),
      update: async (card) =>
        card.kind === "reply"
          ? stream(card)
          : { outcome: "refused", reason: "WeCom changes a card only in answer to a press." },
    },
  };
}

function chatOf({ address }: Pick<Destination, "address">): string {
  return (JSON.parse(address) as WeComAddress).chat;
}

function readRefusal(code: number, reason: string): SendResult {
  switch (code) {
    case CODES.notSubscribed:
      return { outcome: "deferred", reason };
    case CODES.tooOften:
      return { outcome: "deferred", reason, retryAfterMs: MINUTE_MS };
    case CODES.unknownChat:
      return { outcome: "held", reason: `${reason} The person must write to the bot first.` };
    default:
      return { outcome: "refused", reason };
  }
}

function buttonCard({ id, plainText, buttons }: Card): TemplateCard {
  return {
    card_type: "button_interaction",
    task_id: id.replaceAll(".", "_"),
    main_title: { title: "Permission" },
    sub_title_text: plainText,
    button_list: buttons.map(({ action, label, value }) => ({
      text: label,
      key: value,
      style: BUTTON_STYLES[action] ?? PLAIN_BUTTON,
    })),
  };
}
