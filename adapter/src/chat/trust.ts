import type { ChannelContext } from "../channel-context.ts";
import { createApprovals } from "../core/approvals.ts";
import { senderKey } from "../core/sender-gate.ts";
import type { ChatSettings } from "./settings.ts";

/** Asked afresh each time, so that taking a sender out of the config takes effect. */
export interface Trust {
  /** Named in `allowedUsers`. */
  isNamed(senderId: string): boolean;
  /** Named, or allowed with `homeward allow`. */
  isListed(senderId: string): boolean;
  /** Under `open` anyone may ask the agent for anything, so they may not also approve it. */
  mayApprove(senderId: string): boolean;
}

export function createTrust(
  context: ChannelContext,
  { allowedUsers, senderPolicy }: Pick<ChatSettings, "allowedUsers" | "senderPolicy">,
): Trust {
  const named = new Set(allowedUsers.map(senderKey));
  const approvals = createApprovals(context);

  function isNamed(senderId: string): boolean {
    return named.has(senderKey(senderId));
  }

  function isListed(senderId: string): boolean {
    return isNamed(senderId) || approvals.isApproved(senderId);
  }

  return { isNamed, isListed, mayApprove: (id) => senderPolicy === "writers" || isListed(id) };
}
