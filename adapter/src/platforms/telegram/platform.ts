import { isoTime } from "@homeward/base";
import { Api } from "grammy";
import type { OutgoingPart, SendResult } from "../../chat/outbox/transport.ts";
import type { ChannelHost, Platform } from "../../chat/platform.ts";
import type { TelegramConfig } from "./config.ts";
import { telegramDialect } from "./dialect.ts";
import { readFailure } from "./failures.ts";
import { type BotIdentity, readUpdate, type TelegramAddress } from "./read-update.ts";

const LONG_POLL_SECONDS = 30;
const REQUEST_TIMEOUT_SECONDS = LONG_POLL_SECONDS + 15;
/** Keeps the loop from spinning on a server that answers a long poll at once. */
const POLL_GAP_MS = 200;
const UPDATES_WAIT = "updates-wait";

/** grammY is typed for its own stand-in for `AbortSignal`, and works with the real one. */
type GrammySignal = Parameters<Api["getMe"]>[0];

export function createTelegram({ token, baseUrl }: TelegramConfig, host: ChannelHost): Platform {
  const api = new Api(token, {
    apiRoot: baseUrl.replace(/\/+$/, ""),
    timeoutSeconds: REQUEST_TIMEOUT_SECONDS,
    fetch: withRealSignal(host.fetch) as never,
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
      api.getUpdates({ offset, timeout, allowed_updates: ["message"] }, signal),
    );
    // All before the offset is confirmed now, and after a quiet week the ids may begin lower.
    offset = undefined;
    for (const update of updates) {
      const message = readUpdate(update, bot);
      if (message) host.receive(message);
      offset = update.update_id + 1;
    }
  }

  async function send({ address, text, plain }: OutgoingPart): Promise<SendResult> {
    const { chatId, topicId }: TelegramAddress = JSON.parse(address);
    try {
      await api.sendMessage(chatId, text, {
        message_thread_id: topicId,
        parse_mode: plain ? undefined : "HTML",
        // For a preview, Telegram would fetch whatever link an agent was talked into writing.
        link_preview_options: { is_disabled: true },
      });
      return { outcome: "sent" };
    } catch (error) {
      return readFailure(error, token);
    }
  }

  return {
    isPublic: false,
    dialect: telegramDialect,
    polling: { intervalMs: POLL_GAP_MS, collect },
    send,
    // A private chat has the id of its user.
    addressOf: (id) => (/^\d+$/.test(id) ? JSON.stringify({ chatId: Number(id) }) : undefined),
    account: () => bot && `@${bot.username}`,
  };
}

/** Node's `fetch` refuses the stand-in signal that grammY passes. */
function withRealSignal(send: typeof fetch): (url: string, init: RequestInit) => Promise<Response> {
  return (url, { method, headers, body, signal }) => {
    const controller = new AbortController();
    if (signal?.aborted) controller.abort();
    signal?.addEventListener("abort", () => controller.abort());
    return send(url, { method, headers, body, signal: controller.signal, redirect: "manual" });
  };
}
