import type { ChannelConfig } from "@homeward/adapter";
import { describeError, SECOND_MS } from "@homeward/base";
import type { Finding } from "./finding.ts";

const TIMEOUT_MS = 30 * SECOND_MS;

type ChatChannel = Extract<ChannelConfig, { type: "telegram" | "gitlab" }>;

/** Asks whose the token is. That reads no message, so a running daemon misses none. */
export async function checkChat(name: string, channel: ChannelConfig): Promise<Finding[]> {
  if (channel.type !== "telegram" && channel.type !== "gitlab") return [];
  const subject = `channel ${name}`;
  const { host } = new URL(channel.baseUrl);
  const refusal = await signIn(channel);
  if (refusal === undefined) {
    return [{ verdict: "ok", subject, detail: `${host}: the token can sign in.` }];
  }
  // Telegram's token is part of the URL, which an error can quote.
  const detail = `${host}: the token cannot sign in. ${refusal.replaceAll(channel.token, "[token]")}`;
  return [{ verdict: "fault", subject, detail, remedy: "Check the channel's token and baseUrl." }];
}

/** Returns why it failed, if it did. */
async function signIn(channel: ChatChannel): Promise<string | undefined> {
  try {
    // A followed redirect would take the token to another host.
    const options = { redirect: "manual", signal: AbortSignal.timeout(TIMEOUT_MS) } as const;
    const { ok, status, headers, body } = await fetch(whoAmI(channel), options);
    await body?.cancel();
    if (!ok) return `The answer was ${status}.`;
    return headers.get("Content-Type")?.includes("json") ? undefined : "The answer is not JSON.";
  } catch (error) {
    return `There was no answer: ${describeError((error as Error).cause ?? error)}.`;
  }
}

function whoAmI({ type, token, baseUrl }: ChatChannel): Request {
  const root = baseUrl.replace(/(\/api\/v4)?\/*$/, "");
  return type === "telegram"
    ? new Request(`${root}/bot${token}/getMe`, { method: "POST" })
    : new Request(`${root}/api/v4/user`, { headers: { "PRIVATE-TOKEN": token } });
}
