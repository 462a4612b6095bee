import { DAY_MS, type Database } from "@homeward/base";
import type { Schemas } from "@homeward/sdk";

const NOTICE_LIFE_MS = 7 * DAY_MS;

/** The kind of the news that a turn has dealt with a failure, a conflict or feedback. */
export const FIX = "fix";

/** A new item on the list of what needs the user, or a finished fix. */
export interface News extends Partial<Schemas["AttentionItem"]> {
  id: string;
  kind: string;
  /** All of it in one line. It can hold untrusted text. */
  text: string;
  prUrls: string[];
  outcome?: Schemas["EventOutcome"];
}

/** News as it is stored, for each outlet and following chat to read from its own place on. */
interface Notice {
  /** Rises, and is never used twice. */
  id: number;
  prUrl: string;
  sessionId: string | null;
  text: string;
  atMs: number;
  /** Format 1 stored none. Its notices are all of pauses and dead events. */
  news: News | undefined;
}

export function postNotice(database: Database, news: News, nowMs: number): void {
  database.transaction(() => {
    database.run(
      "INSERT INTO notices (pr_url, session_id, text, at_ms, news) VALUES (?, ?, ?, ?, ?)",
      news.prUrls[0] ?? "",
      news.sessionId ?? null,
      news.text,
      nowMs,
      JSON.stringify(news),
    );
    database.run(
      "DELETE FROM notices WHERE id < (SELECT id FROM notices WHERE at_ms >= ? ORDER BY id LIMIT 1)",
      nowMs - NOTICE_LIFE_MS,
    );
  });
}

export function noticesAfter(database: Database, id: number): Notice[] {
  return database
    .all<Omit<Notice, "news"> & { news: string | null }>(
      `SELECT id, pr_url AS prUrl, session_id AS sessionId, text, at_ms AS atMs, news FROM notices
       WHERE id > ? ORDER BY id`,
      id,
    )
    .map((row) => ({ ...row, news: row.news === null ? undefined : JSON.parse(row.news) }));
}
