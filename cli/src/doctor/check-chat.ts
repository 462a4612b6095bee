import {
  type ChannelConfig,
  checkChatPlatform,
  isChatPlatform,
  type PlatformTools,
} from "@homeward/adapter";
import { describeError, SECOND_MS, systemClock, within } from "@homeward/base";
import type { Finding } from "./finding.ts";

const TIMEOUT_MS = 30 * SECOND_MS;

/** Each platform's own check reads no message, so a running daemon misses none. */
export async function checkChat(
  name: string,
  channel: ChannelConfig,
  tools: PlatformTools,
): Promise<Finding[]> {
  if (channel.type === "gitlab") return checkGitLab(name, channel);
  if (!isChatPlatform(channel)) return [];
  const subject = `channel ${name}`;
  const findings: Finding[] = [];
  try {
    const checked = checkChatPlatform(name, channel, tools).then((detail) => ({ detail }));
    const result = await within(systemClock, TIMEOUT_MS, checked);
    if (result === undefined) throw new Error(`It gave no answer in ${TIMEOUT_MS / SECOND_MS} s.`);
    const detail = result.detail ?? "It loads. It has no check, so its connection was not tried.";
    findings.push({ verdict: "ok", subject, detail });
  } catch (error) {
    const remedy = "Check this channel's keys in the config file, and its set-up on the platform.";
    findings.push({ verdict: "fault", subject, detail: describeError(error), remedy });
  }
  if (channel.senderPolicy === "allowlist" && channel.allowedUsers.length === 0) {
    const remedy = "Add your id to allowedUsers, or set senderPolicy: pairing.";
    findings.push({ verdict: "warning", subject, detail: "It hears nobody.", remedy });
  }
  return findings;
}

type ChatChannel = Extract<ChannelConfig, { type: "gitlab" }>;

/** Asks whose the token is. That reads no message, so a running daemon misses none. */
async function checkGitLab(name: string, channel: ChatChannel): Promise<Finding[]> {
  const subject = `channel ${name}`;
  const { host } = new URL(channel.baseUrl);
  const refusal = await signIn(channel);
  if (refusal === undefined) {
    return [{ verdict: "ok", subject, detail: `${host}: the token can sign in.` }];
  }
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

function whoAmI({ token, baseUrl }: ChatChannel): Request {
  const root = baseUrl.replace(/(\/api\/v4)?\/*$/, "");
  return new Request(`${root}/api/v4/user`, { headers: { "PRIVATE-TOKEN": token } });
}
