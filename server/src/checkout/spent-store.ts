import type { Database } from "@homeward/base";
import type { Worktree } from "../store/session.ts";

/** A worktree whose pull requests are all closed, or whose session was deleted. */
export interface SpentWorktree {
  sessionId: string;
  workspaceCwd: string;
  cwd: string;
  worktree: Worktree;
  prUrls: string[];
  since: number;
  /** Why it is still there, though its time is over. */
  keptBecause?: string | undefined;
  /** What it takes to make it again. It is stored before the folder goes. */
  removed?: { path: string; branch: string; commit: string } | undefined;
}

export interface SpentStore {
  find(sessionId: string): SpentWorktree | undefined;
  list(): SpentWorktree[];
  put(spent: SpentWorktree): void;
  remove(sessionId: string): void;
}

export function createSpentStore(database: Database): SpentStore {
  const read = (sql: string, ...values: string[]): SpentWorktree[] =>
    database.all<{ record: string }>(sql, ...values).map(({ record }) => JSON.parse(record));
  return {
    find: (sessionId) =>
      read("SELECT record FROM spent_worktrees WHERE session_id = ?", sessionId)[0],
    list: () => read("SELECT record FROM spent_worktrees"),
    put(spent) {
      const sql = "INSERT OR REPLACE INTO spent_worktrees VALUES (?, ?)";
      database.run(sql, spent.sessionId, JSON.stringify(spent));
    },
    remove(sessionId) {
      database.run("DELETE FROM spent_worktrees WHERE session_id = ?", sessionId);
    },
  };
}
