import type { Database } from "@homeward/base";
import type { Lookup } from "./lookups.ts";

export interface PendingLookup {
  sessionId: string;
  lookup: Lookup;
  askedAt: number;
}

/** The look-ups that no forge has answered yet. A session has each once, and they go with it. */
export interface LookupStore {
  list(): PendingLookup[];
  add(pending: PendingLookup): void;
  remove(pending: PendingLookup): void;
}

export function createLookupStore(database: Database): LookupStore {
  return {
    list: () =>
      database
        .all<{ sessionId: string; lookup: string; askedAt: number }>(
          "SELECT session_id AS sessionId, lookup, asked_at AS askedAt FROM pending_lookups ORDER BY rowid",
        )
        .map((row) => ({ ...row, lookup: JSON.parse(row.lookup) })),
    add({ sessionId, lookup, askedAt }) {
      const sql =
        "INSERT OR IGNORE INTO pending_lookups (session_id, lookup, asked_at) VALUES (?, ?, ?)";
      database.run(sql, sessionId, JSON.stringify(lookup), Math.floor(askedAt));
    },
    remove({ sessionId, lookup }) {
      const sql = "DELETE FROM pending_lookups WHERE session_id = ? AND lookup = ?";
      database.run(sql, sessionId, JSON.stringify(lookup));
    },
  };
}
