import type { Database } from "@homeward/base";

/** How far we have read the events of a thread's session. */
export interface Watch {
  sessionId: string;
  lastEventId: number;
  /** The client that we held then. A new one may mean that the session's event ids began again. */
  clientId?: string | undefined;
  /** Whether a task heard the session then. Turns that ended before one did are not news to it. */
  wasHeard?: boolean | undefined;
  runningTurn?: string | undefined;
}

export interface WatchStore {
  get(thread: string): Watch | undefined;
  save(thread: string, watch: Watch): void;
  remove(thread: string): void;
}

export function createWatchStore(database: Database, channel: string): WatchStore {
  return {
    get(thread: string): Watch | undefined {
      const sql = "SELECT watch FROM session_watches WHERE channel = ? AND thread = ?";
      const row = database.get<{ watch: string }>(sql, channel, thread);
      return row && JSON.parse(row.watch);
    },
    save(thread: string, watch: Watch): void {
      const sql = "INSERT OR REPLACE INTO session_watches VALUES (?, ?, ?)";
      database.run(sql, channel, thread, JSON.stringify(watch));
    },
    remove(thread: string): void {
      database.run("DELETE FROM session_watches WHERE channel = ? AND thread = ?", channel, thread);
    },
  };
}
