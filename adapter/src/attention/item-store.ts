import type { Database } from "@homeward/base";

/** What is remembered of an item. The item itself is worked out afresh each time. */
export interface Remembered {
  id: string;
  seenMs: number;
  /** When it was first missed, unless it has been seen since. */
  goneMs: number | null;
  isStored: number;
  isTold: number;
  isDismissed: number;
}

export interface ItemStore {
  all(): Map<string, Remembered>;
  save(item: Remembered): void;
  forget(id: string): void;
  /** The last notice that an outlet has dealt with. */
  cursorOf(outlet: string): number | undefined;
  moveCursor(outlet: string, noticeId: number): void;
}

export function createItemStore(database: Database): ItemStore {
  return {
    all: () =>
      new Map(
        database
          .all<Remembered>(
            `SELECT id, seen_ms AS seenMs, gone_ms AS goneMs, is_stored AS isStored, is_told AS isTold,
               is_dismissed AS isDismissed
             FROM attention_items`,
          )
          .map((row) => [row.id, row]),
      ),
    save({ id, seenMs, goneMs, isStored, isTold, isDismissed }: Remembered): void {
      const sql = "REPLACE INTO attention_items VALUES (?, ?, ?, ?, ?, ?)";
      database.run(sql, id, seenMs, goneMs, isStored, isTold, isDismissed);
    },
    forget: (id) => void database.run("DELETE FROM attention_items WHERE id = ?", id),
    cursorOf: (outlet) =>
      database.get<{ id: number }>("SELECT notice_id AS id FROM outlets WHERE name = ?", outlet)
        ?.id,
    moveCursor: (outlet, id) => void database.run("REPLACE INTO outlets VALUES (?, ?)", outlet, id),
  };
}
