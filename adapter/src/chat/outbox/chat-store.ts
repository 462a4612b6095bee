import type { Database } from "@homeward/base";

interface Newest {
  messageId: string;
  address: string;
}

/** The newest message of each chat, which has the freshest reply window. */
export interface ChatStore {
  newest(chat: string): Newest | undefined;
  save(chat: string, newest: Newest, nowMs: number): void;
  forgetSilentSince(timeMs: number): void;
}

export function createChatStore(database: Database, channel: string): ChatStore {
  return {
    newest: (chat) =>
      database.get<Newest>(
        "SELECT message_id AS messageId, address FROM chats WHERE channel = ? AND chat = ?",
        channel,
        chat,
      ),
    save(chat: string, { messageId, address }: Newest, nowMs: number): void {
      const sql = "INSERT OR REPLACE INTO chats VALUES (?, ?, ?, ?, ?)";
      database.run(sql, channel, chat, messageId, address, nowMs);
    },
    forgetSilentSince(timeMs: number): void {
      database.run("DELETE FROM chats WHERE channel = ? AND seen_ms < ?", channel, timeMs);
    },
  };
}
