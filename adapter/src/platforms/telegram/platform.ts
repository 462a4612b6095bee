import { describeError, isoTime } from "@homeward/base";
import type { CallbackQuery, Update } from "grammy/types";
// Its build for Node brings a second fetch, which prints a deprecation warning.
import { Api, GrammyError, InputFile } from "grammy/web";
import type { Card } from "../../chat/outbox/card.ts";
import type { Attachment, OutgoingFile } from "../../chat/outbox/media.ts";
import type { Destination, OutgoingPart, SendResult } from "../../chat/outbox/part.ts";
import type { ChannelHost, Platform } from "../../chat/platform.ts";
import type { TelegramConfig } from "./config.ts";
import { telegramDialect } from "./dialect.ts";
import { readFailure } from "./failures.ts";
import { addressOf, type BotIdentity, readUpdate, type TelegramAddress } from "./read-update.ts";

const LONG_POLL_SECONDS = 30;
const REQUEST_TIMEOUT_SECONDS = LONG_POLL_SECONDS + 15;
/** Keeps the loop from spinning on a server that answers a long poll at once. */
const POLL_GAP_MS = 200;
const UPDATES_WAIT = "updates-wait";
const UPDATE_KINDS = ["message", "callback_query"] as const;

/** grammY is typed for its own stand-in for `AbortSignal`, and works with the real one. */
type GrammySignal = Parameters<Api["getMe"]>[0];

export function createTelegram(config: TelegramConfig, host: ChannelHost): Platform {
  const { token, groups, baseUrl: apiRoot } = config;
  const api = new Api(token, {
    apiRoot,
    timeoutSeconds: REQUEST_TIMEOUT_SECONDS,
    fetch: host.fetch as never,
    baseFetchConfig: { redirect: "manual" },
  });
  let bot: BotIdentity | undefined;
  let offset: number | undefined;

  async function ask<Result>(request: Promise<Result>): Promise<Result> {
    try {
      return await request;
    } catch (error) {
      const failure = readFailure(error, token);
      if (failure.outcome === "deferred" && failure.retryAfterMs !== undefined) {
        const untilMs = host.now() + failure.retryAfterMs;
        host.storage.set(UPDATES_WAIT, isoTime(untilMs), failure.retryAfterMs);
      }
      throw new Error(failure.reason);
    }
  }

  /** The offset confirms updates, so it passes one only when that is stored. */
  async function collect(options: { mayWait: boolean; signal: AbortSignal }): Promise<void> {
    const until = host.storage.get(UPDATES_WAIT);
    if (until !== undefined) throw new Error(`Telegram asked us to wait until ${until}.`);
    const signal = options.signal as GrammySignal;
    bot ??= await ask(api.getMe(signal));
    const timeout = options.mayWait ? LONG_POLL_SECONDS : 0;
    const updates = await ask(
      api.getUpdates({ offset, timeout, allowed_updates: UPDATE_KINDS }, signal),
    );
    // All before the offset is confirmed now, and after a quiet week the ids may begin lower.
    offset = undefined;
    for (const update of updates) {
      if (update.callback_query) await takePress(update.callback_query);
      else takeMessage(update, bot);
      offset = update.update_id + 1;
    }
  }

  function takeMessage(update: Update, identity: BotIdentity): void {
    const { chat, migrate_to_chat_id: to, migrate_from_chat_id: from } = update.message ?? {};
    if (chat && (to || from)) move(from ?? chat.id, to ?? chat.id);
    const message = readUpdate(update, identity);
    if (message === undefined) return;
    // The config may still name a supergroup by the id that it had as a group.
    const earlier =
      message.thread in groups ? undefined : host.storage.get(`was:${message.thread}`);
    host.receive({ ...message, groupId: earlier });
  }

  async function takePress({ id, from, data = "", message }: CallbackQuery): Promise<void> {
    const thread = String(message?.chat.id);
    const { text } = host.press({ value: data, senderId: String(from.id), thread });
    // It only ends the button's spinner, and Telegram refuses it for a press that has waited.
    await api.answerCallbackQuery(id, { text }).catch(() => {});
  }

  function move(from: number, to: number): void {
    host.storage.set(`was:${to}`, String(from));
    const addresses = { fromAddress: addressOf(from), toAddress: addressOf(to) };
    host.moveChat({ from: String(from), to: String(to), ...addresses });
  }

  async function post(
    { address }: Destination,
    call: (chatId: number, topic: { message_thread_id?: number }) => Promise<unknown>,
  ): Promise<SendResult> {
    const { chatId, topicId }: TelegramAddress = JSON.parse(address);
    try {
      const sent = (await call(chatId, { message_thread_id: topicId })) as { message_id?: number };
      return { outcome: "sent", ref: String(sent.message_id) };
    } catch (error) {
      const refusal = error instanceof GrammyError ? error : undefined;
      if (refusal?.description.includes("message is not modified")) return { outcome: "sent" };
      const movedTo = refusal?.parameters.migrate_to_chat_id;
      if (movedTo === undefined) return readFailure(error, token);
      move(chatId, movedTo);
      return { outcome: "deferred", reason: "The group has become a supergroup." };
    }
  }

  function send(part: OutgoingPart | Card): Promise<SendResult> {
    return post(part, (chatId, topic) =>
      api.sendMessage(chatId, part.text, { ...topic, ...optionsOf(part) }),
    );
  }

  async function sendFile(file: OutgoingFile): Promise<SendResult> {
    // grammY puts the name into a header as it is.
    const name = file.name.replace(/[\s";\\]/g, "_");
    const upload = (method: "sendPhoto" | "sendDocument"): Promise<SendResult> =>
      post(file, (chatId, topic) => api[method](chatId, new InputFile(file.bytes, name), topic));
    const asPhoto = file.kind === "image" ? await upload("sendPhoto") : undefined;
    // A photo has stricter limits of size, shape and format.
    return asPhoto && asPhoto.outcome !== "bad-markup" ? asPhoto : upload("sendDocument");
  }

  async function fetchFile({ ref }: Attachment): Promise<Uint8Array> {
    const { file_path: path } = await ask(api.getFile(ref));
    return host.download(`${apiRoot}/file/bot${token}/${path}`, { hosts: [apiRoot] });
  }

  async function check(): Promise<string> {
    const where = new URL(apiRoot).host;
    await ask(api.getMe()).catch((error) => {
      throw new Error(`${where}: the token cannot sign in. ${describeError(error)}`);
    });
    return `${where}: the token can sign in.`;
  }

  return {
    isPublic: false,
    dialect: telegramDialect,
    polling: { intervalMs: POLL_GAP_MS, collect },
    send,
    cards: {
      hasButtons: true,
      post: send,
      update: (card, ref) =>
        post(card, (chatId) =>
          api.editMessageText(chatId, Number(ref), card.text, optionsOf(card)),
        ),
    },
    media: { fetch: fetchFile, send: sendFile },
    // A private chat has the id of its user.
    addressOf: (id) => (/^\d+$/.test(id) ? addressOf(Number(id)) : undefined),
    account: () => bot && `@${bot.username}`,
    check,
  };
}

function optionsOf(part: OutgoingPart | Card): Parameters<Api["editMessageText"]>[3] {
  const buttons = "buttons" in part ? part.buttons : [];
  const row = buttons.map(({ label, value }) => ({ text: label, callback_data: value }));
  return {
    parse_mode: part.plain ? undefined : "HTML",
    // For a preview, Telegram would fetch whatever link an agent was talked into writing.
    link_preview_options: { is_disabled: true },
    reply_markup: row.length > 0 ? { inline_keyboard: [row] } : undefined,
  };
}
