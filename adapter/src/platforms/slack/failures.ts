import { MINUTE_MS, SECOND_MS } from "@homeward/base";
import {
  WebAPIHTTPError,
  WebAPIPlatformError,
  WebAPIRateLimitedError,
  WebAPIRequestError,
} from "@slack/web-api";
import { readNetworkFault } from "../../channels/network.ts";
import type { SendResult } from "../../chat/outbox/part.ts";

type Failure = Exclude<SendResult, { outcome: "sent" }>;

const BAD_TOKEN = /^(invalid_auth|not_authed|token_(revoked|expired)|account_inactive)$/;
const BAD_MARKUP = /^(invalid_blocks|invalid_blocks_format|msg_blocks_too_long)$/;
const PASSING = /^(ratelimited|rate_limited|message_limit_exceeded|service_unavailable)$/;
/** Slack's reference says of these that a part of the call may have succeeded. */
const UNCLEAR = /^(fatal_error|internal_error)$/;

const ADVICE: Record<string, string> = {
  missing_scope: "Give the app the scopes that the manual lists, and install it again.",
  not_in_channel: "Invite the app to the channel.",
  messages_tab_disabled: "Turn on the Messages tab in the app's settings.",
};

/** `key` is the config key of the token that the call used. */
export function readFailure(error: unknown, key: "botToken" | "appToken" = "botToken"): Failure {
  if (error instanceof WebAPIRateLimitedError) {
    const retryAfterMs = error.retryAfter * SECOND_MS;
    return { outcome: "deferred", reason: "Slack asked us to slow down.", retryAfterMs };
  }
  if (error instanceof WebAPIPlatformError) return readRefusal(error.data.error, key);
  if (error instanceof WebAPIHTTPError) {
    const outcome = error.statusCode < 500 ? "refused" : "unclear";
    return { outcome, reason: `Slack answered with status ${error.statusCode}.` };
  }
  const fault = readNetworkFault(error instanceof WebAPIRequestError ? error.original : error);
  const outcome = fault.neverSent ? "deferred" : "unclear";
  return { outcome, reason: `No answer from Slack: ${fault.reason}` };
}

function readRefusal(code: string, key: string): Failure {
  // The SDK gives the whole of an answer that is not JSON as its code.
  if (!/^\w{1,80}$/.test(code)) {
    return { outcome: "unclear", reason: "The answer was not Slack's. Check baseUrl." };
  }
  const reason = `Slack answered ${code}. ${ADVICE[code] ?? ""}`.trim();
  if (BAD_TOKEN.test(code)) {
    return { outcome: "deferred", reason: `${reason} Check the channel's ${key}.` };
  }
  if (PASSING.test(code)) return { outcome: "deferred", reason, retryAfterMs: MINUTE_MS };
  if (BAD_MARKUP.test(code)) return { outcome: "bad-markup", reason };
  return { outcome: UNCLEAR.test(code) ? "unclear" : "refused", reason };
}

/** For a call whose failure is shown as it is. */
export async function explained<Result>(
  call: Promise<Result>,
  key?: "botToken" | "appToken",
): Promise<Result> {
  return call.catch((error) => {
    throw new Error(readFailure(error, key).reason);
  });
}
