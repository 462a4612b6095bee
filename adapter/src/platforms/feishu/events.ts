import { DAY_MS, describeError, HOUR_MS, within } from "@homeward/base";
import pLimit from "p-limit";
import { z } from "zod";
import type { ChannelHost } from "../../chat/platform.ts";
import { FORWARDED, type Message, UNREADABLE } from "../../chat/turns/message.ts";
import { writeAddress } from "./address.ts";
import { type FeishuApi, read, resultOf } from "./api.ts";
import { readPress } from "./cards.ts";
import { type Content, readContent } from "./read-content.ts";

/** Feishu pushes an event again unless it is answered within 3 s. */
const LOOK_UP_LIMIT_MS = 2000;

const openId = z.string().regex(/^[\w-]+$/);
const eventSchema = z.object({
  sender: z.object({ sender_type: z.literal("user"), sender_id: z.object({ open_id: openId }) }),
  message: z.object({
    message_id: z.string(),
    create_time: z.coerce.number(),
    chat_id: z.string(),
    chat_type: z.string(),
    message_type: z.string(),
    content: z.string(),
    parent_id: z.string().nullish(),
    mentions: z
      .array(z.object({ key: z.string(), name: z.string(), id: z.object({ open_id: z.string() }) }))
      .catch([]),
  }),
});
const namesSchema = z.object({
  data: z.object({ users: z.array(z.object({ name: z.string() })) }),
});
const itemSchema = z.object({
  message_id: z.string(),
  msg_type: z.string(),
  sender: z.object({ id: z.string() }),
  body: z.object({ content: z.string() }),
  mentions: z.array(z.object({ key: z.string(), name: z.string() })).catch([]),
});
const itemsSchema = z.object({ data: z.object({ items: z.array(itemSchema) }) });

interface Quote extends Content {
  isOurs: boolean;
}

/** By the type of event. What one returns is the answer, and if it throws the event comes again. */
export type EventHandlers = Record<string, (event: unknown) => Promise<object | undefined>>;

export function createEventHandlers(
  api: FeishuApi,
  host: ChannelHost,
  bot: { appId: string; openId(): Promise<string> },
): EventHandlers {
  const inOrder = pLimit(1);

  /** A message is worth more than a name or a quote, and so goes on without one. */
  function ifInTime<Result>(lookUp: Promise<Result>): Promise<Result | undefined> {
    return within(host, LOOK_UP_LIMIT_MS, lookUp).catch((error) => {
      host.log.info({ reason: describeError(error) }, "Could not look up a Feishu name or quote");
      return undefined;
    });
  }

  async function nameOf(userId: string): Promise<string> {
    const key = `name:${userId}`;
    const known = host.storage.get(key);
    if (known !== undefined) return known;
    const answer = await api.call("/contact/v3/users/basic_batch?user_id_type=open_id", {
      json: { user_ids: [userId] },
    });
    // The scope for names is optional, and without it every call is refused.
    if (resultOf(answer).outcome === "refused") host.storage.set(key, userId, HOUR_MS);
    const name = read(answer, namesSchema).data.users[0]?.name || userId;
    host.storage.set(key, name, DAY_MS);
    return name;
  }

  /** A forwarded run of messages comes as its wrapper, and then each of them. */
  async function quoteOf(messageId: string): Promise<Quote> {
    const path = `/im/v1/messages/${encodeURIComponent(messageId)}`;
    const answer = await api.call(`${path}?card_msg_content_type=user_card_content`);
    const { items } = read(answer, itemsSchema).data;
    const contents = items.map((item) =>
      readContent({
        messageId: item.message_id,
        type: item.msg_type,
        content: item.body.content,
        mentions: new Map(item.mentions.map(({ key, name }) => [key, `@${name}`])),
      }),
    );
    return {
      words: contents.flatMap(({ words }) => words || []).join("\n"),
      attachments: contents[0]?.attachments ?? [],
      isOurs: items[0]?.sender.id === bot.appId,
    };
  }

  async function readMessage(event: unknown): Promise<Message | undefined> {
    const { data } = eventSchema.safeParse(event);
    if (data === undefined) return undefined;
    const { message_id: messageId, chat_id: chatId, message_type: type, ...raw } = data.message;
    const userId = data.sender.sender_id.open_id;
    const isForward = type === "merge_forward";
    const quotedId = isForward ? messageId : raw.parent_id;
    const [ownId, name = userId, quote] = await Promise.all([
      bot.openId(),
      ifInTime(nameOf(userId)),
      quotedId ? ifInTime(quoteOf(quotedId)) : undefined,
    ]);
    const mentions = new Map(
      raw.mentions.map(({ key, id, name }) => [key, id.open_id === ownId ? "" : `@${name}`]),
    );
    const { words, attachments } = readContent({ messageId, type, content: raw.content, mentions });
    const isEmpty = words === "" && attachments.length === 0;
    if (isEmpty && type === "text" && !quote) return undefined;
    const direct = raw.chat_type === "p2p";
    // A person cannot write a card, so its words are someone else's.
    const isOwnWords = !isForward && type !== "interactive";
    return {
      id: messageId,
      sentAtMs: raw.create_time,
      thread: chatId,
      address: writeAddress({ userId, group: direct ? undefined : { chatId, messageId } }),
      sender: { id: userId, name },
      direct,
      mentioned: direct || [...mentions.values()].includes("") || quote?.isOurs === true,
      prompt: isOwnWords ? (isEmpty && type !== "text" ? UNREADABLE : words) : FORWARDED,
      typed: (isOwnWords && words) || undefined,
      quoted: (type === "interactive" ? words : quote?.words) || undefined,
      attachments: [...attachments, ...(quote?.attachments ?? [])],
    };
  }

  return {
    async "im.message.receive_v1"(event: unknown): Promise<undefined> {
      // Look-ups run side by side, but a quick one must not let its message overtake another.
      const reading = readMessage(event);
      const storing = inOrder(async () => {
        const message = await reading;
        if (message) host.receive(message);
      });
      await Promise.all([reading, storing]);
    },
    async "card.action.trigger"(event: unknown): Promise<object | undefined> {
      const press = readPress(event);
      if (press === undefined) return undefined;
      const { accepted, text } = host.press(press);
      return { toast: { type: accepted ? "success" : "warning", content: text } };
    },
  };
}
