import { SECOND_MS } from "@homeward/base";
import type { Message as TelegramMessage, Update } from "grammy/types";
import { renderPrompt } from "../../channels/untrusted-text.ts";
import { parseCommand } from "../../chat/commands/parse-command.ts";
import type { Attachment } from "../../chat/outbox/media.ts";
import type { Message } from "../../chat/turns/message.ts";

export interface BotIdentity {
  id: number;
  username: string;
}

export interface TelegramAddress {
  chatId: number;
  topicId?: number | undefined;
}

export function addressOf(chatId: number, topicId?: number): string {
  return JSON.stringify({ chatId, topicId } satisfies TelegramAddress);
}

/** The message in an update, if a person wrote it, and not to another bot. */
export function readUpdate({ message }: Update, bot: BotIdentity): Message | undefined {
  // An anonymous admin or a linked channel has a `from` that many people share.
  if (message?.from === undefined || message.from.is_bot || message.sender_chat) return undefined;
  const { chat, from } = message;
  const direct = chat.type === "private";
  const { words, mentioned } = wordsFor(message, bot, direct) ?? {};
  const attachments = attachmentsOf(message);
  if (words === undefined || (words === "" && attachments.length === 0)) return undefined;
  const topicId = message.is_topic_message ? message.message_thread_id : undefined;
  return {
    // Update ids can begin again after a quiet week, but a chat never reuses a message's id.
    id: `${bot.id}:${chat.id}:${message.message_id}`,
    sentAtMs: message.date * SECOND_MS,
    thread: String(chat.id),
    address: addressOf(chat.id, topicId),
    sender: {
      id: String(from.id),
      name: [from.first_name, from.last_name].filter(Boolean).join(" "),
    },
    direct,
    mentioned,
    prompt: promptOf(message, words),
    quoted: quoteOf(message, bot),
    ...(attachments.length > 0 && { attachments }),
    // Words that were forwarded, or that an inline bot wrote, are someone else's, and so no command.
    typed: message.forward_origin || message.via_bot ? undefined : words,
  };
}

function promptOf({ forward_origin }: TelegramMessage, words: string): string {
  if (!forward_origin) return words;
  return renderPrompt(["The user forwarded this message to you."], [{ untrusted: words }]);
}

/** A reply to one of our messages is how a person addresses us, and the agent knows what it said. */
function quoteOf(
  { quote, reply_to_message: to }: TelegramMessage,
  bot: BotIdentity,
): string | undefined {
  return quote?.text ?? (to?.from?.id === bot.id ? undefined : (to?.text ?? to?.caption));
}

function attachmentsOf(message: TelegramMessage): Attachment[] {
  // A photo comes in several sizes, the largest last.
  const photo = message.photo?.at(-1);
  if (photo) return [{ kind: "image", ref: photo.file_id }];
  if (message.voice) return [{ kind: "file", name: "voice.ogg", ref: message.voice.file_id }];
  const file = message.document ?? message.audio ?? message.video;
  return file ? [{ kind: "file", name: file.file_name, ref: file.file_id }] : [];
}

/** In a group, what is addressed to us is a command, a mention, or a reply to one of our messages. */
function wordsFor(
  message: TelegramMessage,
  bot: BotIdentity,
  direct: boolean,
): { words: string; mentioned: boolean } | undefined {
  const text = (message.text ?? message.caption ?? "").trim();
  const [command, name, addressee] = /^(\/[\w-]+)(?:@(\w+))?(?=\s|$)/.exec(text) ?? [];
  if (command !== undefined) {
    // A command with no addressee may be meant for another bot in the group.
    const isOurs = addressee
      ? addressee.toLowerCase() === bot.username.toLowerCase()
      : direct || parseCommand(command) !== undefined;
    return isOurs ? { words: `${name}${text.slice(command.length)}`, mentioned: true } : undefined;
  }
  const mention = new RegExp(`(?<!\\w)@${bot.username}\\b[,:]?`, "i");
  if (mention.test(text)) return { words: text.replace(mention, "").trim(), mentioned: true };
  // In a forum, every message counts as a reply to the one that began its topic.
  const { from, forum_topic_created } = message.reply_to_message ?? {};
  return { words: text, mentioned: direct || (from?.id === bot.id && !forum_topic_created) };
}
