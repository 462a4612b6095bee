import { parseJson } from "@homeward/base";
import escapeStringRegexp from "escape-string-regexp";
import { z } from "zod";
import { FORWARDED, type Message } from "../../chat/turns/message.ts";
import { type Origin, writeAddress } from "./address.ts";
import { DOCUMENTS } from "./config.ts";
import { readTime } from "./time.ts";

const DOCUMENT_LINK = /https:\/\/alidocs\.dingtalk\.com\/i\/nodes\/[^\s\])>]+/g;
/** These become arguments, so none may begin as a flag or a file's name does. */
export const SAFE_ID = /^[\p{L}\p{N}_][\p{L}\p{N}_+~=-]*$/u;
const MENTIONED_IN_DOCUMENT =
  "The user mentioned you in a comment on the attached DingTalk document. Answer the comment in " +
  "the notification that is quoted. Your reply is posted under it, for the document's readers.";

/** How a message came to us: in a direct chat, by a mention, or as any other in a group. */
export type Source = "direct" | "mention" | "group";

/** A message as the stream and the history both know it. */
export interface Heard extends Origin {
  source: Source;
  senderId: string;
  senderName: string;
  content: string;
  sentAtMs: number;
  quoted: string | undefined;
  forwarded: string | undefined;
}

const id = z.string().min(1);
const time = z.union([z.string(), z.number()]).transform(readTime).pipe(z.number());
const words = z.object({ sender: z.string().catch(""), content: z.string().catch("") });
const quote = words.optional().catch(undefined);
const forwards = z
  .array(words)
  .catch([])
  .transform((all) => all.map(({ sender, content }) => `${sender}: ${content}`).join("\n"));

const eventSchema = words.extend({
  message_id: id,
  conversation_id: id,
  sender_open_dingtalk_id: id,
  create_time: time.optional().catch(undefined),
  event_time: time.optional().catch(undefined),
  quoted_message: quote,
  forward_messages: forwards,
});
const wrapperSchema = z.object({ data: z.string().transform(parseJson).or(z.looseObject({})) });

const entrySchema = words.extend({
  openMessageId: id,
  openConversationId: id,
  senderOpenDingTalkId: id,
  createTime: time,
  quotedMessage: quote,
  forwardMessages: forwards,
});

/** A line of `event consume`. One that says no time is left for the history to bring. */
export function readEvent(line: unknown, source: Source): Heard | undefined {
  const { data: event } = eventSchema.safeParse(wrapperSchema.safeParse(line).data?.data ?? line);
  const sentAtMs = event?.create_time ?? event?.event_time;
  if (event === undefined || sentAtMs === undefined) return undefined;
  return {
    source,
    conversationId: event.conversation_id,
    messageId: event.message_id,
    senderId: event.sender_open_dingtalk_id,
    senderName: event.sender,
    content: event.content,
    sentAtMs,
    quoted: event.quoted_message?.content,
    forwarded: event.forward_messages,
  };
}

export function readHistoryEntry(json: unknown, source: Source): Heard | undefined {
  const { data: entry } = entrySchema.safeParse(json);
  if (entry === undefined) return undefined;
  return {
    source,
    conversationId: entry.openConversationId,
    messageId: entry.openMessageId,
    senderId: entry.senderOpenDingTalkId,
    senderName: entry.sender,
    content: entry.content,
    sentAtMs: entry.createTime,
    quoted: entry.quotedMessage?.content,
    forwarded: entry.forwardMessages,
  };
}

export function toMessage(heard: Heard, ownName: string | undefined): Message | undefined {
  const { source, conversationId, messageId, senderId, sentAtMs, forwarded } = heard;
  const origin = { conversationId, messageId };
  const sender = { id: senderId, name: heard.senderName || senderId };
  const direct = source === "direct";
  const comment = direct && !forwarded ? findComment(heard.content) : undefined;
  if (comment !== undefined) {
    return {
      id: `document:${comment.id}:${comment.commentKey}`,
      sentAtMs,
      thread: `document:${comment.id}`,
      groupId: DOCUMENTS,
      address: writeAddress({ kind: "document", ...comment, origin }),
      sender,
      prompt: MENTIONED_IN_DOCUMENT,
      // The notification also holds the passage that the comment is on, which anyone may have written.
      quoted: heard.content,
      attachments: [{ kind: "file", name: "document.md", ref: `document:${comment.id}` }],
    };
  }
  const typed = forwarded ? undefined : withoutMention(heard.content, ownName);
  const quoted = forwarded || heard.quoted || undefined;
  if (!typed && !quoted) return undefined;
  return {
    id: `${conversationId}:${messageId}`,
    sentAtMs,
    thread: conversationId,
    address: writeAddress(
      direct
        ? { kind: "direct", id: senderId, origin }
        : { kind: "group", id: conversationId, origin },
    ),
    sender,
    direct,
    mentioned: source !== "group",
    prompt: typed ?? FORWARDED,
    typed,
    quoted,
  };
}

/** A mention is written `@Name` or `@Name(Nickname)`. */
function withoutMention(content: string, name: string | undefined): string {
  if (name === undefined) return content.trim();
  const mention = new RegExp(`@${escapeStringRegexp(name)}(\\([^)]*\\))?(?=\\s|$)`);
  return content.replace(mention, "").trim();
}

/** The comment that a notification is about. A message that links several is someone's own. */
function findComment(content: string): { id: string; commentKey: string } | undefined {
  const [link, another] = new Set(content.match(DOCUMENT_LINK));
  const url = another === undefined ? URL.parse(link ?? "") : null;
  const query = new URLSearchParams(url?.searchParams.get("iframeQuery") ?? "");
  const [id = "", commentKey] = [url?.pathname.split("/")[3], query.get("comment_key") ?? ""];
  const isMention = query.get("mention_source") === "2";
  return isMention && SAFE_ID.test(id) && SAFE_ID.test(commentKey) ? { id, commentKey } : undefined;
}
