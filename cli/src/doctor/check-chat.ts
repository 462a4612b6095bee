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
