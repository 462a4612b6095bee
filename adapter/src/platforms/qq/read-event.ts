import { z } from "zod";
import type { Press } from "../../chat/outbox/card.ts";
import type { Message } from "../../chat/turns/message.ts";
import type { QqConfig } from "./config.ts";
import type { Frame } from "./gateway.ts";

export interface QqAddress {
  /** `users/OPENID` or `groups/OPENID`, as in the API's paths. */
  chat: string;
  /** Of the message that this answers. */
  messageId?: string;
}

type Policy = Pick<QqConfig, "groupAllPolicy" | "keywordTriggers" | "allowMention">;

const MESSAGE_EVENTS = ["C2C_MESSAGE_CREATE", "GROUP_AT_MESSAGE_CREATE", "GROUP_MESSAGE_CREATE"];
const MENTION = /<@!?(\w+)>/g;

const optional = z.string().optional();

const messageSchema = z.object({
  id: z.string(),
  content: z.string().default(""),
  timestamp: z.string().transform(Date.parse).pipe(z.number()),
  group_openid: optional,
  author: z.object({
    user_openid: optional,
    member_openid: optional,
    username: optional,
    bot: z.literal(false).optional(),
  }),
  mentions: z
    .array(z.object({ id: optional, member_openid: optional, is_you: z.boolean().optional() }))
    .default([]),
  attachments: z
    .array(z.object({ content_type: optional, filename: optional, url: z.string() }))
    .default([]),
});

const resolved = z.object({ button_data: z.string() }).optional();
const pressSchema = z.object({
  id: z.string(),
  user_openid: optional,
  group_openid: optional,
  group_member_openid: optional,
  // The reference has the second spelling, and its example the first.
  data: z.object({ resolved, resoloved: resolved }),
});

export function chatPath(group: string | undefined, user: string): string {
  return group ? `groups/${encodeURIComponent(group)}` : `users/${encodeURIComponent(user)}`;
}

export function readMessage({ t: type, d }: Frame, policy: Policy): Message | undefined {
  const { data } = messageSchema.safeParse(d);
  if (data === undefined || !MESSAGE_EVENTS.includes(type ?? "")) return undefined;
  const { id, author, group_openid: group } = data;
  const sender = group ? author.member_openid : author.user_openid;
  const us = data.mentions.filter(({ is_you }) => is_you);
  const isUs = (who: string): boolean => us.some((we) => we.id === who || we.member_openid === who);
  const words = data.content
    .replace(MENTION, (tag, who) => (policy.allowMention && !isUs(who) ? tag : ""))
    .trim();
  if (!sender || (words === "" && data.attachments.length === 0)) return undefined;
  const chat = chatPath(group, sender);
  return {
    // Both of a group's events can bring the same message.
    id,
    sentAtMs: data.timestamp,
    thread: chat,
    groupId: group,
    address: JSON.stringify({ chat, messageId: id } satisfies QqAddress),
    sender: { id: sender, name: author.username || sender },
    direct: !group,
    mentioned: type !== "GROUP_MESSAGE_CREATE" || us.length > 0 || isWanted(words, policy),
    prompt: words,
    typed: words,
    attachments: data.attachments.map(({ content_type, filename, url }) => ({
      kind: content_type?.startsWith("image/") ? "image" : "file",
      name: filename,
      ref: /^https?:\/\//i.test(url) ? url : `https://${url.replace(/^\/\//, "")}`,
    })),
  };
}

function isWanted(words: string, { groupAllPolicy, keywordTriggers }: Policy): boolean {
  if (groupAllPolicy !== "keyword") return groupAllPolicy === "all";
  return keywordTriggers.some((keyword) => words.toLowerCase().includes(keyword.toLowerCase()));
}

interface QqPress extends Press {
  thread: string;
  /** Under which the press is answered. */
  id: string;
  /** Under which its chat can be written to. */
  eventId: string;
}

export function readPress(frame: Frame): QqPress | undefined {
  const { data: event } = pressSchema.safeParse(frame.d);
  if (event === undefined || frame.t !== "INTERACTION_CREATE") return undefined;
  const { id, group_openid: group, data } = event;
  const senderId = group ? event.group_member_openid : event.user_openid;
  const value = (data.resolved ?? data.resoloved)?.button_data;
  if (!senderId || !value) return undefined;
  return { value, senderId, thread: chatPath(group, senderId), id, eventId: frame.id ?? id };
}
