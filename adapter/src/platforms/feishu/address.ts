interface FeishuAddress {
  /** The sender's open id, by which a direct chat is reached too. */
  userId: string;
  /** A reply in a group answers its message, which also keeps it in that message's topic. */
  group?: { chatId: string; messageId: string } | undefined;
}

export function readAddress(address: string): FeishuAddress {
  return JSON.parse(address);
}

export function writeAddress(address: FeishuAddress): string {
  return JSON.stringify(address);
}

export function chatOf(address: string): string {
  const { userId, group } = readAddress(address);
  return group?.chatId ?? userId;
}
