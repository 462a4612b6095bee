import { hash } from "node:crypto";
import { HOUR_MS, MINUTE_MS, SECOND_MS } from "@homeward/base";
import { z } from "zod";
import type { Dialect } from "../../chat/outbox/dialect.ts";
import type { Destination, SendResult } from "../../chat/outbox/part.ts";
import type { ChannelHost, Platform } from "../../chat/platform.ts";
import type { TurnSignal } from "../../chat/turns/message.ts";
import { failureOf } from "../../chat/wire/request.ts";
import { createApi, LoggedOut, type WeixinAnswer, type WeixinApi } from "./api.ts";
import { createCdn, UploadRefused } from "./cdn.ts";
import type { WeixinConfig } from "./config.ts";
import { logIn } from "./login.ts";
import { readUpdates, type WeixinAddress } from "./read-updates.ts";

const USUAL_HOLD_MS = 35 * SECOND_MS;
const LONGEST_HOLD_MS = 2 * MINUTE_MS;
const GRACE_MS = 5 * SECOND_MS;
const POLL_GAP_MS = 200;
/** The maker's client leaves a token alone for this long once it has been called stale. */
const STALE_PAUSE_MS = HOUR_MS;
/** A shut reply window, or too many messages at once. Weixin does not say which. */
const NOT_NOW = -2;
const FROM_A_BOT = 2;
const FINISHED = 2;
const TYPING = { on: 1, off: 2 };

const dialect: Dialect = {
  limit: { size: 4000, unit: "characters" },
  escape: (text) => text,
  sentinel: "<no-reply/>",
};

export function createWeixin(config: WeixinConfig, host: ChannelHost): Platform {
  const api = createApi(config, host);
  const cdn = createCdn(config.cdnBaseUrl, api, host);

  /** Nobody has shown that Weixin drops a repeated `client_id`, so an unclear part is not repeated. */
  async function send(to: Destination, itemFor: (user: string) => object): Promise<SendResult> {
    const { user, contextToken }: WeixinAddress = JSON.parse(to.latestAddress);
    try {
      const msg = {
        from_user_id: "",
        to_user_id: user,
        client_id: to.id,
        message_type: FROM_A_BOT,
        message_state: FINISHED,
        context_token: contextToken,
        item_list: [await itemFor(user)],
      };
      return judge(await api.call("sendmessage", { msg }));
    } catch (error) {
      // A new login may be days away, and a reply is kept for that long only if it is held.
      if (error instanceof LoggedOut) {
        return { outcome: "held", reason: error.message, retryAfterMs: STALE_PAUSE_MS };
      }
      if (error instanceof UploadRefused) return { outcome: "refused", reason: error.message };
      return failureOf(error);
    }
  }

  async function showTyping({ address, state }: TurnSignal): Promise<void> {
    const { user: ilink_user_id, contextToken }: WeixinAddress = JSON.parse(address);
    const { json } = await api.call("getconfig", { ilink_user_id, context_token: contextToken });
    const ticket = z.object({ typing_ticket: z.string() }).safeParse(json).data;
    const status = state === "started" ? TYPING.on : TYPING.off;
    if (ticket) await api.call("sendtyping", { ilink_user_id, ...ticket, status });
  }

  return {
    isPublic: false,
    hasCaseSensitiveIds: true,
    dialect,
    polling: { intervalMs: POLL_GAP_MS, collect: createCollect(api, host) },
    send: (part) => send(part, () => ({ type: 1, text_item: { text: part.text } })),
    chatOf: (address) => (JSON.parse(address) as WeixinAddress).user,
    media: {
      fetch: ({ ref }) => cdn.download(JSON.parse(ref)),
      send: (file) => send(file, (user) => cdn.upload(file, user)),
    },
    onTurn: showTyping,
    addressOf: (user) => JSON.stringify({ user } satisfies WeixinAddress),
    account: () => (config.token ? undefined : host.credentials()?.botId),
    async check(): Promise<string> {
      const answer = await api.call("getconfig", { ilink_user_id: host.credentials()?.userId });
      if (answer.code === undefined) throw new Error(`${answer.reason} Check baseUrl.`);
      return "Weixin answers, and does not call the login expired.";
    },
    login: (dialog) => logIn(config, host, dialog),
  };
}

function judge({ code, status, reason, retryAfterMs }: WeixinAnswer): SendResult {
  if (code === 0) return { outcome: "sent" };
  if (code === NOT_NOW) {
    const why = "Weixin takes ten replies, for a day, after each message. Write to the bot.";
    return { outcome: "held", reason: why, retryAfterMs: MINUTE_MS };
  }
  if (status === 429) return { outcome: "deferred", reason, retryAfterMs };
  const isRefusal = code !== undefined || (status >= 400 && status < 500);
  return { outcome: isRefusal ? "refused" : "unclear", reason };
}

function createCollect(
  api: WeixinApi,
  host: ChannelHost,
): NonNullable<Platform["polling"]>["collect"] {
  let holdMs = USUAL_HOLD_MS;
  let stale: { token: string; error: LoggedOut; untilMs: number } | undefined;

  return async ({ mayWait, signal }) => {
    const token = api.token();
    if (stale?.token === token && host.now() < stale.untilMs) throw stale.error;
    // A cursor belongs to one login.
    const key = `cursor:${hash("sha256", token)}`;
    const body = { get_updates_buf: host.storage.get(key) ?? "" };
    // Weixin cannot be asked not to wait, so we hang up. What it had for us stays after the cursor.
    const hangUp = AbortSignal.timeout(mayWait ? holdMs + GRACE_MS : GRACE_MS);
    const limits = {
      signal: AbortSignal.any([signal, hangUp]),
      timeLimitMs: 2 * LONGEST_HOLD_MS,
    };
    const answer = await api.call("getupdates", body, limits).catch((error) => {
      if (error instanceof LoggedOut)
        stale = { token, error, untilMs: host.now() + STALE_PAUSE_MS };
      if (!hangUp.aborted) throw error;
    });
    if (!answer) return;
    if (answer.code !== 0) throw new Error(answer.reason);
    const updates = readUpdates(answer.text);
    for (const message of updates.messages) host.receive(message);
    if (updates.cursor && updates.cursor !== body.get_updates_buf)
      host.storage.set(key, updates.cursor);
    if (updates.holdMs && updates.holdMs > 0) holdMs = Math.min(updates.holdMs, LONGEST_HOLD_MS);
  };
}
