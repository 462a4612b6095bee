import type { Database } from "@homeward/base";

export interface Admission {
  promptId: string;
  /** The session's last event before the turn's first. */
  lastEventId: number;
}

/** Idempotency keys. Each lasts as long as its session. */
export interface KeyStore {
  find(sessionId: string, key: string): Admission | "voided" | undefined;
  add(sessionId: string, key: string, use: Admission | "voided"): void;
}

export function createKeyStore(database: Database): KeyStore {
  return {
    find(sessionId, key) {
      const row = database.get<Admission | { promptId: null }>(
        `SELECT prompt_id AS promptId, last_event_id AS lastEventId
         FROM idempotency_keys WHERE session_id = ? AND key = ?`,
        sessionId,
        key,
      );
      return row?.promptId === null ? "voided" : row;
    },
    add(sessionId, key, use) {
      const admission = use === "voided" ? undefined : use;
      database.run(
        "INSERT OR REPLACE INTO idempotency_keys (session_id, key, prompt_id, last_event_id) VALUES (?, ?, ?, ?)",
        sessionId,
        key,
        admission?.promptId ?? null,
        admission?.lastEventId ?? null,
      );
    },
  };
}
