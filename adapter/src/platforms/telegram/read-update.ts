import { SECOND_MS } from "@homeward/base";
import type { Message as TelegramMessage, Update } from "grammy/types";
import { renderPrompt } from "../../channels/untrusted-text.ts";
import { parseCommand } from "../../chat/commands/parse-command.ts";
import type { Message } from "../../chat/turns/message.ts";

const ATTACHMENT_NOTE = "(This came with an attachment, which cannot be passed on to you.)";

export interface BotIdentity {
  id: number;
  username: string;
}

export interface TelegramAddress {
  chatId: number;
  topicId?: number | undefined;
}

/** The message in an update, if a person addressed it to this bot. */
export function readUpdate({ message }: Update, bot: BotIdentity): Message | undefined {
  // An anonymous admin or a linked channel has a `from` that many people share.
  if (message?.from === undefined || message.from.is_bot || message.sender_chat) return undefined;
  const { chat, from } = message;
  const direct = chat.type === "private";
  const words = wordsFor(message, bot, direct);
  if (!words) return undefined;
  const topicId = message.is_topic_message ? message.message_thread_id : undefined;
  return {
    // Update ids can begin again after a quiet week, but a chat never reuses a message's id.
    id: `${bot.id}:${chat.id}:${message.message_id}`,
    sentAtMs: message.date * SECOND_MS,
    thread: String(chat.id),
    address: JSON.stringify({ chatId: chat.id, topicId } satisfies TelegramAddress),
    sender: {
      id: String(from.id),
      name: [from.first_name, from.last_name].filter(Boolean).join(" "),
    },
    direct,
    prompt: promptOf(message, words),
    // Forwarded words are someone else's, and must not act as the sender's command.
    typed: message.forward_origin ? undefined : words,
  };
}

function promptOf({ text, forward_origin }: TelegramMessage, words: string): string {
  const said = forward_origin
    ? renderPrompt(["The user forwarded this message to you."], [{ untrusted: words }])
    : words;
  return text === undefined ? `${said}\n\n${ATTACHMENT_NOTE}` : said;
}

/** In a group we hear only a command, a mention, or a reply to one of our messages. */
function wordsFor(message: TelegramMessage, bot: BotIdentity, direct: boolean): string | undefined {
  const text = (message.text ?? message.caption ?? "").trim();
  const [command, name, addressee] = /^(\/[\w-]+)(?:@(\w+))?(?=\s|$)/.exec(text) ?? [];
  if (command !== undefined) {
    // A command with no addressee may be meant for another bot in the group.
    const isOurs = addressee
      ? addressee.toLowerCase() === bot.username.toLowerCase()
      : direct || parseCommand(command) !== undefined;
    return isOurs ? `${name}${text.slice(command.length)}` : undefined;
  }
  const mention = new RegExp(`(?<!\\w)@${bot.username}\\b[,:]?`, "i");
  if (mention.test(text)) return text.replace(mention, "").trim();
  // In a forum, every message counts as a reply to the one that began its topic.
  const { from, forum_topic_created } = message.reply_to_message ?? {};
  return direct || (from?.id === bot.id && !forum_topic_created) ? text : undefined;
}
