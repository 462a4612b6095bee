import type { Clock, Database } from "@homeward/base";
import { MAX_MESSAGE_PIECES, MAX_TRANSCRIPT_CHARACTERS } from "../limits.ts";
import { firstIdOf, type Joinable, joinPieces, restAfter } from "./message-pieces.ts";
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

interface Stretch {
  events: StoredEvent[];
  /** What came just before them was asked for too, and is no longer kept. */
  isCut: boolean;
}

interface Page extends Stretch {
  /** The `before` of the page before this one, if there is one. */
  earlier: number | undefined;
}

/** Each session's events, numbered from 1. Appending is part of the caller's transaction. */
export interface TranscriptStore {
  append(sessionId: string, type: EventType, data: object, promptId?: string): void;
  appendJson(sessionId: string, type: EventType, data: string, promptId?: string): void;
  /** An update that `isPiece`. Once its message is over, the pieces become one event. */
  appendPiece(sessionId: string, data: string, promptId?: string): void;
  read(sessionId: string, afterId: number, limit: number): Stretch;
  /** Goes back so many admissions, and adds the earlier events of each turn that was pending then. */
  readTurns(sessionId: string, turns: number, before?: number): Page;
  /** The ids of a turn's permission requests that have no resolution. */
  unresolvedPermissions(promptId: string): string[];
  /** Removes at most `limit` rows, and says how many. */
  forgetBefore(time: number, limit: number): number;
}

type Row = StoredEvent & Joinable;

/** Where a transcript ends. */
interface End {
  id: number;
  offset: number;
  /** How many of its last rows are pieces of a message. */
  loose: number;
}

const COLUMNS = "id, type, prompt_id AS promptId, data, pieces";

/** What a row costs besides its data. */
const ROW_CHARACTERS = 150;

export function createTranscriptStore(
  database: Database,
  clock: Clock,
  readers: Readers,
): TranscriptStore {
  function add(sessionId: string, event: Omit<Row, "id">, isPiece: boolean): void {
    let end = database.get<End>(
      `SELECT last_event_id AS id, transcript_characters AS offset, loose_pieces AS loose
       FROM sessions WHERE id = ?`,
      sessionId,
    );
    // An agent can speak before its session is stored.
    if (end === undefined) return;
    if (!isPiece || end.loose >= MAX_MESSAGE_PIECES) end = joinLoosePieces(sessionId, end);
    const id = end.id + 1;
    const offset = insert(sessionId, { ...event, id }, end.offset);
    database.run(
      "UPDATE sessions SET last_event_id = ?, transcript_characters = ?, loose_pieces = ? WHERE id = ?",
      id,
      offset,
      end.loose + Number(isPiece),
      sessionId,
    );
    if (offset > MAX_TRANSCRIPT_CHARACTERS) trim(sessionId, offset - MAX_TRANSCRIPT_CHARACTERS);
    readers.nudge(sessionId);
  }

  /** Returns the offset after the row. */
  function insert(sessionId: string, row: Row, offset: number): number {
    const endOffset = offset + sizeOf(row);
    database.run(
      `INSERT INTO events (session_id, id, type, prompt_id, at, end_offset, data, pieces)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
      sessionId,
      row.id,
      row.type,
      row.promptId,
      clock.now(),
      endOffset,
      row.data,
      row.pieces,
    );
    return endOffset;
  }

  /** They are the transcript's last rows, so the room that this frees is simply used again. */
  function joinLoosePieces(sessionId: string, end: End): End {
    if (end.loose < 2) return { ...end, loose: 0 };
    const afterId = end.id - end.loose;
    const pieces = readRows(sessionId, afterId, end.loose);
    database.run("DELETE FROM events WHERE session_id = ? AND id > ?", sessionId, afterId);
    let offset = pieces.reduce((start, piece) => start - sizeOf(piece), end.offset);
    for (const message of joinPieces(pieces)) offset = insert(sessionId, message, offset);
    return { id: end.id, offset, loose: 0 };
  }

  function readRows(sessionId: string, afterId: number, limit: number): Row[] {
    return database.all(
      `SELECT ${COLUMNS} FROM events WHERE session_id = ? AND id > ? ORDER BY id LIMIT ?`,
      sessionId,
      afterId,
      limit,
    );
  }

  function read(sessionId: string, afterId: number, limit: number): Stretch {
    const [first, ...rest] = readRows(sessionId, afterId, limit);
    if (first !== undefined) {
      return {
        events: [restAfter(first, afterId), ...rest],
        isCut: firstIdOf(first) > afterId + 1,
      };
    }
    const sql = "SELECT 1 FROM sessions WHERE id = ? AND last_event_id > ?";
    return { events: [], isCut: database.get(sql, sessionId, afterId) !== undefined };
  }

  function readTurns(sessionId: string, turns: number, before = Number.MAX_SAFE_INTEGER): Page {
    const [oldest, older] = database.all<{ id: number }>(
      `SELECT id FROM events WHERE session_id = ? AND id < ? AND type = 'turn_admitted'
       ORDER BY id DESC LIMIT 2 OFFSET ?`,
      sessionId,
      before,
      turns - 1,
    );
    const earlier = older && oldest?.id;
    const events = database.all<Row>(
      `SELECT ${COLUMNS} FROM events WHERE session_id = ?1 AND id < ?3 AND (id >= ?2 OR prompt_id IN (
         SELECT prompt_id FROM events WHERE session_id = ?1 AND id >= ?2 AND id < ?3
         UNION SELECT id FROM turns WHERE session_id = ?1 AND ended_at IS NULL))
       ORDER BY id`,
      sessionId,
      earlier ?? 0,
      before,
    );
    return { events, earlier, isCut: earlier === undefined && read(sessionId, 0, 1).isCut };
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
    append: (sessionId, type, data, promptId) =>
      add(sessionId, newRow(type, JSON.stringify(data), promptId), false),
    appendJson: (sessionId, type, data, promptId) =>
      add(sessionId, newRow(type, data, promptId), false),
    appendPiece: (sessionId, data, promptId) =>
      add(sessionId, newRow("session_update", data, promptId), true),
    read,
    readTurns,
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

function newRow(type: EventType, data: string, promptId: string | undefined): Omit<Row, "id"> {
  return { type, data, promptId: promptId ?? null, pieces: null };
}

function sizeOf({ data, pieces }: Row): number {
  return data.length + (pieces?.length ?? 0) + ROW_CHARACTERS;
}
