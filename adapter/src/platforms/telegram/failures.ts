import { SECOND_MS } from "@homeward/base";
import { GrammyError, HttpError } from "grammy/web";
import { readNetworkFault } from "../../channels/network.ts";
import { MAX_PLATFORM_WAIT_MS } from "../../channels/waits.ts";
import type { SendResult } from "../../chat/outbox/part.ts";

const ADVICE: Record<number, string> = {
  401: "Check the channel's token.",
  404: "Check the channel's token and baseUrl.",
  409: "Stop the other program that uses this bot, or remove the bot's webhook.",
};

type TelegramFailure = Exclude<SendResult, { outcome: "sent" }>;

/** The token is part of every URL, and so can turn up in a network error's words. */
export function readFailure(error: unknown, token: string): TelegramFailure {
  const failure = error instanceof GrammyError ? readRefusal(error) : readSilence(error);
  return { ...failure, reason: failure.reason.replaceAll(token, "[token]") };
}

function readRefusal({ error_code: code, description, parameters }: GrammyError): TelegramFailure {
  const reason = `Telegram answered ${code}: ${description}. ${ADVICE[code] ?? ""}`.trim();
  if (code === 429) {
    return {
      outcome: "deferred",
      reason,
      retryAfterMs: Math.min((parameters.retry_after ?? 30) * SECOND_MS, MAX_PLATFORM_WAIT_MS),
    };
  }
  // Telegram has many wordings for markup that it dislikes, and a plain try costs one request.
  if (code === 400) return { outcome: "bad-markup", reason };
  return { outcome: code >= 400 && code < 500 ? "refused" : "unclear", reason };
}

function readSilence(error: unknown): TelegramFailure {
  const { reason, neverSent } = readNetworkFault(error instanceof HttpError ? error.error : error);
  return {
    outcome: neverSent ? "deferred" : "unclear",
    reason: `No answer from Telegram: ${reason}`,
  };
}
