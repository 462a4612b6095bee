import { parseJson } from "@homeward/base";
import { z } from "zod";
import type { Attachment } from "../../chat/outbox/media.ts";
import { FORWARDED, type Message, UNREADABLE } from "../../chat/turns/message.ts";
import { writeAddress } from "./address.ts";

/** What DingTalk does not document may change its shape, and must not cost us the message. */
const text = z.string().optional().catch(undefined);

const contentSchema = z
  .object({
    text,
    recognition: text,
    downloadCode: text,
    fileName: text,
    richText: z.array(z.object({ text, content: text, downloadCode: text })).catch([]),
    summary: text,
    chatRecord: z
      .preprocess(
        (value) => (typeof value === "string" ? parseJson(value) : value),
        z.array(z.object({ senderName: text, senderNick: text, content: text, msgType: text })),
      )
      .catch([]),
  })
  .partial()
  .catch({});

const quoteSchema = z
  .object({
    senderId: text,
    msgType: text,
    content: contentSchema,
    text: z.object({ content: text }).optional().catch(undefined),
  })
  .optional()
  .catch(undefined);

const messageSchema = z.object({
  msgId: z.string().min(1),
  createAt: z.coerce.number(),
  conversationId: z.string().min(1),
  conversationType: z.coerce.string(),
  senderId: z.string().min(1),
  senderStaffId: text,
  senderNick: text,
  chatbotUserId: text,
  isInAtList: z.boolean().optional(),
  sessionWebhook: text,
  sessionWebhookExpiredTime: z.coerce.number().catch(0),
  msgtype: text,
  text: z.object({ content: text, repliedMsg: quoteSchema }).optional(),
  content: contentSchema,
  quoteMessage: quoteSchema,
});

type Content = z.output<typeof contentSchema>;

/** The message in a robot callback's `data`, if it holds one. */
export function readMessage(data: unknown): Message | undefined {
  const { data: raw } = messageSchema.safeParse(data);
  if (raw === undefined) return undefined;
  const { conversationId, content, sessionWebhook: url } = raw;
  const direct = raw.conversationType === "1";
  const staffId = raw.senderStaffId || undefined;
  const sender = { id: staffId ?? raw.senderId, name: raw.senderNick || (staffId ?? raw.senderId) };
  const quote = raw.text?.repliedMsg ?? raw.quoteMessage;
  const isRecord = raw.msgtype === "chatRecord";
  const typed = isRecord ? "" : (raw.text?.content ?? wordsOf(content)).trim();
  const quoted = isRecord
    ? recordOf(content)
    : quote && (quote.text?.content ?? (wordsOf(quote.content) || recordOf(quote.content)));
  const attachments = [
    ...attachmentsOf(raw.msgtype, content),
    ...(quote ? attachmentsOf(quote.msgType, quote.content) : []),
  ];
  const isEmpty = !typed && !quoted && attachments.length === 0;
  if (isEmpty && raw.msgtype === "text") return undefined;
  const isReplyToUs = quote?.senderId !== undefined && quote.senderId === raw.chatbotUserId;
  return {
    id: raw.msgId,
    sentAtMs: raw.createAt,
    thread: conversationId,
    address: writeAddress({
      ...(direct ? { conversationId } : { groupId: conversationId }),
      staffId,
      name: sender.name,
      webhook: url ? { url, expiresAtMs: raw.sessionWebhookExpiredTime } : undefined,
    }),
    sender,
    direct,
    mentioned: direct || raw.isInAtList === true || isReplyToUs,
    prompt: isRecord ? FORWARDED : (content.recognition ?? (isEmpty ? UNREADABLE : typed)),
    typed: typed || undefined,
    quoted: quoted || undefined,
    attachments,
  };
}

function wordsOf({ text, richText = [] }: Content): string {
  return text ?? richText.map((part) => part.text ?? part.content ?? "").join("");
}

function recordOf({ chatRecord = [], summary = "" }: Content): string {
  const lines = chatRecord.map(
    ({ senderName, senderNick, content, msgType }) =>
      `${senderName ?? senderNick ?? "Someone"}: ${content ?? `(${msgType ?? "message"})`}`,
  );
  return lines.join("\n") || summary;
}

function attachmentsOf(type: string | undefined, content: Content): Attachment[] {
  const { downloadCode: ref, fileName: name, richText = [], recognition } = content;
  const pictures = richText.flatMap((part) => part.downloadCode ?? []);
  // An agent can read what was said, and cannot listen to it.
  if (ref === undefined || recognition) return pictures.map((ref) => ({ kind: "image", ref }));
  return [{ kind: type === "picture" ? "image" : "file", name, ref }];
}
