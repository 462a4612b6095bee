import type { Database } from "@homeward/base";

export type Fetched = { bytes: Uint8Array } | { fault: string };

interface AttachmentStore {
  get(messageId: string, position: number): Fetched | undefined;
  add(messageId: string, position: number, fetched: Fetched): void;
  forgetUsed(): void;
}

export function createAttachmentStore(database: Database, channel: string): AttachmentStore {
  return {
    get(messageId: string, position: number): Fetched | undefined {
      const row = database.get<{ bytes: Uint8Array | null; fault: string }>(
        "SELECT bytes, fault FROM attachments WHERE channel = ? AND message_id = ? AND position = ?",
        channel,
        messageId,
        position,
      );
      return row && (row.bytes === null ? { fault: row.fault } : { bytes: row.bytes });
    },
    add(messageId: string, position: number, fetched: Fetched): void {
      const [bytes, fault] = "bytes" in fetched ? [fetched.bytes, ""] : [null, fetched.fault];
      const sql = "INSERT INTO attachments VALUES (?, ?, ?, ?, ?)";
      database.run(sql, channel, messageId, position, fault, bytes);
    },
    forgetUsed(): void {
      database.run(
        `DELETE FROM attachments WHERE channel = ?1 AND message_id NOT IN (
           SELECT id FROM messages
           WHERE channel = ?1 AND ended_ms IS NULL AND message ->> 'attachments' IS NOT NULL
         )`,
        channel,
      );
    },
  };
}
