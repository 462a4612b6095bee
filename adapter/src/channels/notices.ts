import { DAY_MS, type Database } from "@homeward/base";

const NOTICE_LIFE_MS = 7 * DAY_MS;

/** News that needs a person, a pause or a dead event, left by one channel for the others. */
interface Notice {
  /** Rises, and is never used twice. */
  id: number;
  prUrl: string;
  sessionId: string | null;
  /** Our own words, with no text from the pull request. */
  text: string;
}

export function postNotice(database: Database, notice: Omit<Notice, "id">, nowMs: number): void {
  database.transaction(() => {
    database.run("DELETE FROM notices WHERE at_ms < ?", nowMs - NOTICE_LIFE_MS);
    database.run(
      "INSERT INTO notices (pr_url, session_id, text, at_ms) VALUES (?, ?, ?, ?)",
      notice.prUrl,
      notice.sessionId,
      notice.text,
      nowMs,
    );
  });
}

export function noticesAfter(database: Database, id: number): Notice[] {
  return database.all(
    `SELECT id, pr_url AS prUrl, session_id AS sessionId, text FROM notices
     WHERE id > ? ORDER BY id`,
    id,
  );
}
