import type { Database } from "@homeward/base";

/** When a session's conversation was last written to, by our agent and by any other program. */
interface Uses {
  /** It lies ahead while our agent may still be closing. */
  usedHereAt: number;
  usedElsewhereAt: number;
}

export interface UseStore {
  get(sessionId: string): Uses;
  /** Does nothing if the session has been deleted. */
  set(sessionId: string, change: Partial<Uses>): void;
  forget(sessionId: string): void;
}

const NEVER: Uses = { usedHereAt: 0, usedElsewhereAt: 0 };

/** Each snapshot asks about every bound session, so what was read stays in memory. */
export function createUseStore(database: Database): UseStore {
  const known = new Map<string, Uses>();

  function load(sessionId: string): Uses {
    const sql = `SELECT used_here_at AS usedHereAt, used_elsewhere_at AS usedElsewhereAt
                 FROM session_uses WHERE session_id = ?`;
    const uses = database.get<Uses>(sql, sessionId) ?? NEVER;
    known.set(sessionId, uses);
    return uses;
  }

  function get(sessionId: string): Uses {
    return known.get(sessionId) ?? load(sessionId);
  }

  function set(sessionId: string, change: Partial<Uses>): void {
    const { usedHereAt, usedElsewhereAt } = { ...get(sessionId), ...change };
    known.delete(sessionId);
    database.run(
      "INSERT OR REPLACE INTO session_uses SELECT id, ?, ? FROM sessions WHERE id = ?",
      usedHereAt,
      usedElsewhereAt,
      sessionId,
    );
  }

  return { get, set, forget: (sessionId) => void known.delete(sessionId) };
}
