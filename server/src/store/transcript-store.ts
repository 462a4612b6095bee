import type { Clock, Database } from "@homeward/base";
import { MAX_TRANSCRIPT_CHARACTERS, MAX_UPDATE_CHARACTERS } from "../limits.ts";
import type { Readers } from "./readers.ts";

type EventType =
  | "session_update"
  | "turn_admitted"
  | "turn_started"
  | "turn_complete"
  | "turn_error"
  | "turn_cancelled"
  | "permission_request"
  | "permission_resolved"
  | "session_metadata_updated"
  | "session_closed";

export interface StoredEvent {
  id: number;
  type: EventType;
  promptId: string | null;
  /** JSON. */
  data: string;
}

/** Each session's events, numbered from 1. Appending is part of the caller's transaction. */
export interface TranscriptStore {
  append(sessionId: string, type: EventType, data: object, promptId?: string): void;
  appendJson(sessionId: string, type: EventType, data: string, promptId?: string): void;
  read(sessionId: string, afterId: number, limit: number): StoredEvent[];
  /** The ids of a turn's permission requests that have no resolution. */
  unresolvedPermissions(promptId: string): string[];
  /** Removes at most `limit` rows, and says how many. */
  forgetBefore(time: number, limit: number): number;
}

/** What a row costs besides its data. */
const ROW_CHARACTERS = 150;

export function createTranscriptStore(
  database: Database,
  clock: Clock,
  readers: Readers,
): TranscriptStore {
  function appendJson(sessionId: string, type: EventType, data: string, promptId?: string): void {
    const last = database.get<{ id: number; offset: number }>(
      "SELECT last_event_id AS id, transcript_characters AS offset FROM sessions WHERE id = ?",
      sessionId,
    );
    // An agent can speak before its session is stored.
    if (last === undefined) return;
    const id = last.id + 1;
    const offset = last.offset + data.length + ROW_CHARACTERS;
    database.run(
      `INSERT INTO events (session_id, id, type, prompt_id, at, end_offset, data)
       VALUES (?, ?, ?, ?, ?, ?, ?)`,
      sessionId,
      id,
      type,
      promptId ?? null,
      clock.now(),
      offset,
      data,
    );
    const sql = "UPDATE sessions SET last_event_id = ?, transcript_characters = ? WHERE id = ?";
    database.run(sql, id, offset, sessionId);
    if (offset > MAX_TRANSCRIPT_CHARACTERS) trim(sessionId, offset - MAX_TRANSCRIPT_CHARACTERS);
    readers.nudge(sessionId);
  }

  /** The inner query stops at the first row that stays, so the cost is that of what goes. */
  function trim(sessionId: string, offset: number): void {
    database.run(
      `DELETE FROM events WHERE session_id = ?1 AND id <
         (SELECT id FROM events WHERE session_id = ?1 AND end_offset > ?2 ORDER BY id LIMIT 1)`,
      sessionId,
      offset,
    );
  }

  function unresolvedPermissions(promptId: string): string[] {
    const events = database.all<Pick<StoredEvent, "type" | "data">>(
      `SELECT type, data FROM events
       WHERE prompt_id = ? AND type IN ('permission_request', 'permission_resolved') ORDER BY rowid`,
      promptId,
    );
    const unresolved = new Set<string>();
    for (const { type, data } of events) {
      // Not in SQL, whose parser refuses the deep nesting that a tool's input may have.
      const { requestId } = JSON.parse(data);
      if (type === "permission_request") unresolved.add(requestId);
      else unresolved.delete(requestId);
    }
    return [...unresolved];
  }

  return {
    appendJson,
    append: (sessionId, type, data, promptId) =>
      appendJson(sessionId, type, JSON.stringify(data), promptId),
    read: (sessionId, afterId, limit) =>
      database.all(
        `SELECT id, type, prompt_id AS promptId, data FROM events
         WHERE session_id = ? AND id > ? ORDER BY id LIMIT ?`,
        sessionId,
        afterId,
        limit,
      ),
    unresolvedPermissions,
    forgetBefore(time, limit) {
      // Rows are in the order of their writing, so this too reads little more than it removes. A
      // row from the future was dated by a wrong clock: it goes once the first sane row is old.
      const first = database.get<{ at: number }>(
        "SELECT at FROM events WHERE at <= ? ORDER BY rowid LIMIT 1",
        clock.now(),
      );
      if (first === undefined || first.at >= time) return 0;
      const rows = database.all<{ rowid: number; at: number }>(
        "SELECT rowid, at FROM events ORDER BY rowid LIMIT ?",
        limit,
      );
      const stays = rows.findIndex(({ at }) => at >= time && at <= clock.now());
      const before = stays === -1 ? rows : rows.slice(0, stays);
      const last = before.findLast(({ at }) => at < time) ?? before.at(-1);
      return database.run("DELETE FROM events WHERE rowid <= ?", last?.rowid ?? 0).changes;
    },
  };
}

const CUT_STRING_CHARACTERS = MAX_UPDATE_CHARACTERS / 8;

/**
 * What an agent sent, as JSON of a size that may be stored. If it is too large its long strings are
 * cut, which keeps its shape. If that is not enough there is nothing.
 */
export function boundedJson(value: object): string | undefined {
  const whole = JSON.stringify(value);
  if (whole.length <= MAX_UPDATE_CHARACTERS) return whole;
  const cut = JSON.stringify(value, cutLongString);
  return cut.length <= MAX_UPDATE_CHARACTERS ? cut : undefined;
}

function cutLongString(_key: string, value: unknown): unknown {
  if (typeof value !== "string" || value.length <= CUT_STRING_CHARACTERS) return value;
  const kept = value.slice(0, CUT_STRING_CHARACTERS).toWellFormed();
  return `${kept}\n[${value.length - CUT_STRING_CHARACTERS} more characters were not kept.]`;
}
