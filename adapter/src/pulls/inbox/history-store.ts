import type { Database } from "@homeward/base";
import type { EventState, Reason } from "./event.ts";

/** An event as a person looks it up, in whichever channel. `content`, `subject` and `outcome` are JSON. */
export interface HistoryRow {
  id: number;
  channel: string;
  key: string;
  generation: number;
  content: string;
  subjectId: number;
  subject: string;
  publicLane: string | null;
  state: EventState;
  reason: Reason;
  detail: string | null;
  notBeforeMs: number | null;
  sessionId: string | null;
  promptId: string | null;
  outcome: string | null;
  detectedMs: number;
  updatedMs: number;
}

interface HistoryFilter {
  ids?: number[] | undefined;
  subjectIds?: number[] | undefined;
  state?: EventState | undefined;
  before?: number | undefined;
  limit?: number | undefined;
}

/** Newest first. */
export function listHistory(database: Database, filter: HistoryFilter): HistoryRow[] {
  const clauses: [sql: string, value: string | number | undefined][] = [
    ["events.id IN (SELECT value FROM json_each(?))", JSON.stringify(filter.ids)],
    ["events.subject_id IN (SELECT value FROM json_each(?))", JSON.stringify(filter.subjectIds)],
    ["events.state = ?", filter.state],
    ["events.id < ?", filter.before],
  ];
  const used = clauses.flatMap(([sql, value]) => (value === undefined ? [] : { sql, value }));
  return database.all(
    `SELECT events.id, events.channel, events.key, generation, content, details AS subject,
       events.subject_id AS subjectId, public_lane AS publicLane,
       events.state, reason, detail, session_id AS sessionId, prompt_id AS promptId, outcome,
       patience ->> 'notBeforeMs' AS notBeforeMs, detected_ms AS detectedMs, updated_ms AS updatedMs
     FROM events
     JOIN subjects ON subjects.id = events.subject_id
     LEFT JOIN deliveries ON deliveries.id = delivery_id
     WHERE ${["true", ...used.map(({ sql }) => sql)].join(" AND ")}
     ORDER BY events.id DESC LIMIT ?`,
    ...used.map(({ value }) => value),
    filter.limit ?? -1,
  );
}

/** Gives each event all of its attempts back, and a dead one a new generation, and so a new key. */
export function replay(database: Database, ids: number[], nowMs: number): void {
  database.run(
    `UPDATE events SET state = 'waiting', reason = 'replayed', detail = NULL, patience = NULL,
       generation = generation + (state = 'dead'), delivery_id = NULL, queued_ms = ?1, updated_ms = ?1
     WHERE (state = 'dead' OR delivery_id IS NULL) AND id IN (SELECT value FROM json_each(?2))`,
    nowMs,
    JSON.stringify(ids),
  );
}

export interface OpenCounts {
  waitingEvents: number;
  deadEvents: number;
}

/** By subject id. */
export function countOpenEvents(database: Database): Map<number, OpenCounts> {
  const rows = database.all<OpenCounts & { id: number }>(
    `SELECT subject_id AS id, sum(state = 'waiting') AS waitingEvents, sum(state = 'dead') AS deadEvents
     FROM events WHERE state IN ('waiting', 'dead') GROUP BY subject_id`,
  );
  return new Map(rows.map(({ id, ...counts }) => [id, counts]));
}

/** One pull request's events that wait, are dead, or are in a turn that has not ended, for one reason. */
export interface OpenEvents {
  subjectId: number;
  channel: string;
  url: string;
  repository: string;
  number: number;
  state: "waiting" | "dead" | "delivered";
  reason: Reason;
  detail: string | null;
  count: number;
  /** Of the oldest. */
  queuedMs: number;
  firstUpdatedMs: number;
  lastUpdatedMs: number;
  notBeforeMs: number | null;
}

/** Oldest first. */
export function listOpenEvents(database: Database): OpenEvents[] {
  return database.all(
    `SELECT open.*, details ->> 'url' AS url, details ->> 'repository' AS repository, number
     FROM (
       SELECT subject_id AS subjectId, channel, state, reason, max(detail) AS detail, count(*) AS count,
         min(queued_ms) AS queuedMs, min(updated_ms) AS firstUpdatedMs, max(updated_ms) AS lastUpdatedMs,
         max(patience ->> 'notBeforeMs') AS notBeforeMs
       FROM events WHERE id IN (
         SELECT id FROM events WHERE state IN ('waiting', 'dead')
         UNION ALL SELECT id FROM events WHERE delivery_id IN
           (SELECT id FROM deliveries INDEXED BY deliveries_by_state WHERE state = 'running')
       ) GROUP BY subject_id, reason
     ) AS open
     JOIN subjects ON subjects.id = subjectId ORDER BY queuedMs, subjectId`,
  );
}
