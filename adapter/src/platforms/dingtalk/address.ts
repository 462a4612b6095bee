/** Where a reply goes. The webhook is a secret, so only `chatOf` may be logged. */
export interface DingTalkAddress {
  /** Absent in a direct chat. */
  groupId?: string | undefined;
  /** Absent for someone outside the organisation, whom only a webhook reaches directly. */
  staffId?: string | undefined;
  /** Names the direct chat with such a person. */
  conversationId?: string | undefined;
  name?: string | undefined;
  webhook?: { url: string; expiresAtMs: number } | undefined;
}

export interface Mentioned {
  staffId: string;
  name: string;
}

export function readAddress(address: string): DingTalkAddress {
  return JSON.parse(address);
}

export function writeAddress(address: DingTalkAddress): string {
  return JSON.stringify(address);
}

export function chatOf(address: string): string {
  const { groupId, staffId, conversationId } = readAddress(address);
  return groupId ?? (staffId === undefined ? `${conversationId}` : `user:${staffId}`);
}

/** The one whom a reply in a group mentions, if replies mention anyone. */
export function mentionedIn(address: string, atSender: boolean): Mentioned | undefined {
  const { groupId, staffId, name = "" } = readAddress(address);
  return atSender && groupId !== undefined && staffId ? { staffId, name } : undefined;
}
