import { z } from "zod";
import type { Attachment } from "../../chat/outbox/media.ts";
import type { Message } from "../../chat/turns/message.ts";
import { type CdnMedia, mediaSchema } from "./cdn.ts";

export interface WeixinAddress {
  user: string;
  /** Comes with each message, and every reply needs the newest. */
  contextToken?: string | undefined;
}

const FROM_A_PERSON = 1;

const optional = z.string().optional();
const media = mediaSchema.optional();
const contentSchema = z.object({
  text_item: z.object({ text: optional }).optional(),
  voice_item: z.object({ text: optional, media }).optional(),
  image_item: z.object({ aeskey: optional, media }).optional(),
  file_item: z.object({ file_name: optional, media }).optional(),
  video_item: z.object({ media }).optional(),
});
type Content = z.output<typeof contentSchema>;

const quoteSchema = z.object({ title: optional, message_item: contentSchema.optional() });
const messageSchema = z.object({
  message_id: z.string(),
  message_type: z.literal(FROM_A_PERSON),
  from_user_id: z.string(),
  group_id: z.literal("").optional(),
  create_time_ms: z.number(),
  context_token: optional,
  item_list: z.array(contentSchema.extend({ ref_msg: quoteSchema.optional() })),
});

const updatesSchema = z.object({
  msgs: z.array(z.unknown()).default([]),
  get_updates_buf: optional,
  longpolling_timeout_ms: z.number().optional(),
});

interface Updates {
  messages: Message[];
  cursor: string | undefined;
  /** For how long Weixin will hold the next poll. */
  holdMs: number | undefined;
}

/** It takes the answer's text, because a `message_id` has 64 bits and `JSON.parse` would round it. */
export function readUpdates(text: string): Updates {
  const json = JSON.parse(text, (key, value: unknown, context?: { source?: string }) =>
    key === "message_id" && typeof value === "number" ? context?.source : value,
  );
  const { msgs, get_updates_buf, longpolling_timeout_ms } = updatesSchema.parse(json);
  const messages = msgs.flatMap((each) => readMessage(each) ?? []);
  return { messages, cursor: get_updates_buf, holdMs: longpolling_timeout_ms };
}

function readMessage(update: unknown): Message | undefined {
  const { data } = messageSchema.safeParse(update);
  if (data === undefined) return undefined;
  const { from_user_id: user, item_list: items } = data;
  const quotes = items.flatMap(({ ref_msg }) => ref_msg ?? []);
  const quotedItems = quotes.flatMap(({ message_item }) => message_item ?? []);
  const prompt = linesOf(items.map(wordsOf));
  const attachments = [...items, ...quotedItems].flatMap(attachmentsOf);
  if (prompt === "" && attachments.length === 0) return undefined;
  return {
    id: `${user}:${data.message_id}`,
    sentAtMs: data.create_time_ms,
    thread: user,
    address: JSON.stringify({ user, contextToken: data.context_token } satisfies WeixinAddress),
    sender: { id: user, name: user },
    direct: true,
    prompt,
    typed: items.some(({ voice_item }) => voice_item) ? undefined : prompt,
    quoted: linesOf(quotes.map((quote) => wordsOf(quote.message_item) ?? quote.title)) || undefined,
    attachments,
  };
}

function wordsOf(item: Content | undefined): string | undefined {
  return (item?.text_item ?? item?.voice_item)?.text;
}

function linesOf(texts: (string | undefined)[]): string {
  return texts.filter(Boolean).join("\n").trim();
}

function attachmentsOf({ image_item, file_item, video_item, voice_item }: Content): Attachment[] {
  const attach = (kind: Attachment["kind"], at?: CdnMedia, name?: string): Attachment[] =>
    at ? [{ kind, name, ref: JSON.stringify(at) }] : [];
  // An image may have its key beside the rest, in hex.
  const imageKey = image_item?.aeskey && {
    aes_key: Buffer.from(image_item.aeskey).toString("base64"),
  };
  return [
    ...attach("image", image_item?.media && { ...image_item.media, ...imageKey }),
    ...attach("file", file_item?.media, file_item?.file_name),
    ...attach("file", video_item?.media, "video.mp4"),
    ...attach("file", voice_item?.text ? undefined : voice_item?.media, "voice.silk"),
  ];
}
