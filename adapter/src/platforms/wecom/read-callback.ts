import { SECOND_MS } from "@homeward/base";
import { z } from "zod";
import type { Press } from "../../chat/outbox/card.ts";
import type { Attachment } from "../../chat/outbox/media.ts";
import type { Message } from "../../chat/turns/message.ts";

export interface WeComAddress {
  /** A group's id, or a person's. */
  chat: string;
  /** Of the callback that this answers. Only an answer to one can be streamed. */
  requestId?: string;
}

const words = z.object({ content: z.string() }).optional();
const sealedFile = z.object({ url: z.string(), aeskey: z.string().optional() });
export type SealedFile = z.output<typeof sealedFile>;

const item = z.object({
  text: words,
  voice: words,
  image: sealedFile.optional(),
  file: sealedFile.optional(),
  video: sealedFile.optional(),
});
const content = item.extend({ mixed: z.object({ msg_item: z.array(item) }).optional() });
type Item = z.output<typeof item>;

const origin = { chatid: z.string().optional(), from: z.object({ userid: z.string() }) };

const messageSchema = z.object({
  headers: z.object({ req_id: z.string() }),
  body: content.extend({
    ...origin,
    msgid: z.string(),
    chattype: z.enum(["single", "group"]),
    create_time: z.number().optional(),
    quote: content.optional(),
  }),
});

const pressed = z.object({ event_key: z.string(), task_id: z.string() });
const pressSchema = z.object({
  ...origin,
  // The service nests these one level deeper than the SDK's types say.
  event: z.union([
    z.object({ template_card_event: pressed }).transform((event) => event.template_card_event),
    pressed,
  ]),
});

/** `firstSeenMs` stands in for a time that WeCom leaves out. */
export function readMessage(
  frame: unknown,
  firstSeenMs: (id: string) => number,
): Message | undefined {
  const { data } = messageSchema.safeParse(frame);
  if (data === undefined) return undefined;
  const { msgid, chattype, chatid, from, create_time, quote } = data.body;
  const direct = chattype === "single";
  const chat = direct ? from.userid : chatid;
  const [own, quoted] = [itemsOf(data.body), itemsOf(quote)];
  // A group delivers only what mentions the bot, and no field gives the bot's name.
  const prompt = direct ? textOf(own) : textOf(own).replace(/^@\S+\s*/, "");
  const attachments = [...own, ...quoted].flatMap(attachmentsOf);
  if (!chat || (!prompt && !quote && attachments.length === 0)) return undefined;
  return {
    id: msgid,
    sentAtMs: create_time ? create_time * SECOND_MS : firstSeenMs(msgid),
    thread: chat,
    address: JSON.stringify({ chat, requestId: data.headers.req_id } satisfies WeComAddress),
    sender: { id: from.userid, name: from.userid },
    direct,
    prompt,
    typed: own.some(({ voice }) => voice) ? undefined : prompt,
    quoted: textOf(quoted) || undefined,
    attachments,
  };
}

export function readPress(body: unknown): (Press & { taskId: string }) | undefined {
  const { data } = pressSchema.safeParse(body);
  if (data === undefined) return undefined;
  const { chatid, from, event } = data;
  const thread = chatid || from.userid;
  return { value: event.event_key, senderId: from.userid, thread, taskId: event.task_id };
}

function itemsOf(whole: z.output<typeof content> | undefined): Item[] {
  return whole === undefined ? [] : (whole.mixed?.msg_item ?? [whole]);
}

function textOf(items: Item[]): string {
  return items
    .flatMap(({ text, voice }) => (text ?? voice)?.content ?? [])
    .join("\n")
    .trim();
}

function attachmentsOf({ image, file, video }: Item): Attachment[] {
  const sealed = image ?? file ?? video;
  return sealed ? [{ kind: image ? "image" : "file", ref: JSON.stringify(sealed) }] : [];
}
