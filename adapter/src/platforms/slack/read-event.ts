import { SECOND_MS } from "@homeward/base";
import escapeStringRegexp from "escape-string-regexp";
import { z } from "zod";
import type { Press } from "../../chat/outbox/card.ts";
import type { Message } from "../../chat/turns/message.ts";

export interface Bot {
  id: string;
  /** With its @. */
  name: string;
  team: string;
}

export interface SlackAddress {
  channel: string;
  threadTs?: string | undefined;
}

const fileSchema = z.object({
  name: z.string().optional(),
  mimetype: z.string().optional(),
  url_private: z.string().optional(),
});

const eventSchema = z.object({
  type: z.enum(["message", "app_mention"]),
  // Every other subtype is an edit, a deletion or a notice of Slack's own.
  subtype: z.enum(["file_share", "thread_broadcast"]).optional(),
  bot_id: z.null().optional(),
  edited: z.null().optional(),
  user: z.string(),
  channel: z.string(),
  channel_type: z.string().optional(),
  ts: z.string().regex(/^\d+\.\d+$/),
  thread_ts: z.string().optional(),
  text: z.string().default(""),
  files: z.array(fileSchema).default([]),
  attachments: z
    .array(z.object({ is_share: z.boolean().optional(), text: z.string().optional() }))
    .default([]),
});

const pressSchema = z.object({
  type: z.literal("block_actions"),
  user: z.object({ id: z.string() }),
  channel: z.object({ id: z.string() }),
  message: z.object({ thread_ts: z.string().optional() }).optional(),
  actions: z.tuple([z.object({ value: z.string() })], z.unknown()),
});

/** The message in an event, if a person wrote it. Its sender's name is only their id so far. */
export function readEvent(payload: unknown, bot: Bot): Message | undefined {
  const event = z.object({ event: eventSchema }).safeParse(payload).data?.event;
  if (event === undefined || event.user === bot.id) return undefined;
  const { channel, ts, thread_ts } = event;
  const direct = event.channel_type === "im" || channel.startsWith("D");
  // A mention that was pasted, as from one of our own messages, may stay plain text.
  const [id, name] = [bot.id, bot.name].map(escapeStringRegexp);
  const mention = new RegExp(`<@${id}(\\|[^>]*)?>[,:]?|^${name}[,:]?(?=\\s)`, "i");
  const words = asTyped(event.text.replace(mention, "")).trim();
  const attachments = event.files.flatMap(({ name, mimetype, url_private: ref }) =>
    ref ? ({ kind: mimetype?.startsWith("image/") ? "image" : "file", name, ref } as const) : [],
  );
  const shared = event.attachments.flatMap(({ is_share, text }) => (is_share && text) || []);
  if (words === "" && attachments.length + shared.length === 0) return undefined;
  const address: SlackAddress = { channel, threadTs: direct ? thread_ts : (thread_ts ?? ts) };
  return {
    // One mention fires two events, which have only these in common.
    id: `${channel}:${ts}`,
    sentAtMs: Math.floor(Number(ts) * SECOND_MS),
    thread: channel,
    address: JSON.stringify(address),
    sender: { id: event.user, name: event.user },
    direct,
    mentioned: direct || mention.test(event.text),
    prompt: words,
    typed: words,
    quoted: asTyped(shared.join("\n\n")) || undefined,
    attachments,
  };
}

export function readPress(payload: unknown): (Press & SlackAddress) | undefined {
  const { data } = pressSchema.safeParse(payload);
  if (data === undefined) return undefined;
  const { user, channel, message, actions } = data;
  const place = { thread: channel.id, channel: channel.id, threadTs: message?.thread_ts };
  return { value: actions[0].value, senderId: user.id, ...place };
}

/** Slack wraps whatever looks like a link, `setup.sh` included, and escapes three characters. */
function asTyped(text: string): string {
  return text
    .replace(/<(?![@#!])([^<>|]+)(?:\|([^<>]*))?>/g, (_, url: string, label = url) =>
      url.endsWith(label) ? label : `${label} (${url})`,
    )
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">")
    .replaceAll("&amp;", "&");
}
