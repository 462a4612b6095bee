import type { ChatConfig } from "./config.ts";
import type { Message } from "./turns/message.ts";

/** Whether the channel listens where this was said. Who said it is the sender policy's business. */
export function isHeardThere(
  { groupPolicy, dmPolicy, groups = {} }: Pick<ChatConfig, "groupPolicy" | "dmPolicy" | "groups">,
  { direct, thread, groupId = thread, mentioned = true }: Message,
): boolean {
  if (direct) return dmPolicy !== "disabled";
  const own = Object.hasOwn(groups, groupId) ? groups[groupId] : undefined;
  if (groupPolicy === "disabled" || (groupPolicy === "allowlist" && own === undefined))
    return false;
  return mentioned || (own?.requireMention ?? groups["*"]?.requireMention) === false;
}
