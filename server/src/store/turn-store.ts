import type { Clock, Database } from "@homeward/base";
import { type NewTurn, type Pushed, type Turn, type TurnEnd, textOf, type Usage } from "./turn.ts";

/** What an admission needs to know of a session. */
interface QueueState {
  pendingTurns: number;
  lastEventId: number;
  title: string;
}

export interface TurnStore {
  find(sessionId: string, id: string): Turn | undefined;
  /** The running turn, or else the oldest queued one. */
  next(sessionId: string): Turn | undefined;
  nextTyped(sessionId: string): Turn | undefined;
  /** Of those that reached the agent. */
  lastEnded(sessionId: string): Turn | undefined;
  /** What the session's agent last gave as its running cost. */
  lastSpent(sessionId: string): number | undefined;
  setUsage(turn: Turn, usage: Usage): void;
  setPushed(turn: Turn, pushed: Pushed): void;
  /** Oldest first. */
  queued(sessionId: string): Turn[];
  /** How many pending turns the user typed. */
  countTyped(sessionId: string): number;
  queueState(sessionId: string): QueueState | undefined;
  sessionsWithPending(): string[];
  /** What the user typed, or else what channels relayed, oldest first. */
  prompts(sessionId: string, origin: "typed" | "relayed"): string[];
  add(turn: NewTurn): void;
  start(turn: Turn): void;
  requeue(turn: Turn): void;
  end(turn: Turn, end: TurnEnd): void;
  /** Forgets a session's ended turns, and the text of its pending ones. */
  erase(sessionId: string): void;
  idsOf(sessionId: string): string[];
  /** Removes at most `limit` rows, and says how many. */
  forgetEndedBefore(time: number, limit: number): number;
}

const PENDING = "FROM turns INDEXED BY pending_turns WHERE ended_at IS NULL";
const ENDED = "FROM turns WHERE session_id = ? AND ended_at IS NOT NULL";
const LATEST = "ORDER BY ended_at DESC, position DESC LIMIT 1";

export function createTurnStore(
  database: Database,
  clock: Clock,
  changed: (sessionId: string) => void,
): TurnStore {
  function one(sql: string, ...values: string[]): Turn | undefined {
    const row = database.get<TurnRow>(sql, ...values);
    return row && toTurn(row);
  }

  /** Counting the rows at each admission would make a long queue quadratic. */
  function countPending(sessionId: string, change: 1 | -1): void {
    const sql = "UPDATE sessions SET pending_turns = pending_turns + ? WHERE id = ?";
    database.run(sql, change, sessionId);
    changed(sessionId);
  }

  function noteFailure(sessionId: string, why: string | null): void {
    const sql = "UPDATE sessions SET last_failure = ?1 WHERE id = ?2 AND last_failure IS NOT ?1";
    if (database.run(sql, why, sessionId).changes > 0) changed(sessionId);
  }

  /** SQLite uses the last positions again, and a new turn must not pass for one from before a hold. */
  function rewindHolds(): void {
    database.run(
      `UPDATE holds
       SET last_turn = (SELECT coalesce(max(position), 0) FROM turns WHERE position <= last_turn)`,
    );
  }

  function add({ sessionId, id, texts, relayed, background = false }: NewTurn): void {
    const sql =
      "INSERT INTO turns (session_id, id, texts, relayed, background) VALUES (?, ?, ?, ?, ?)";
    database.run(sql, sessionId, id, JSON.stringify(texts), Number(relayed), Number(background));
    countPending(sessionId, 1);
  }

  function end(turn: Turn, ending: TurnEnd): void {
    const { stopReason, resultText, error, cause, retryAt }: Partial<Turn> = ending;
    database.run(
      `UPDATE turns SET state = ?, stop_reason = ?, result_text = ?, error = ?, cause = ?,
         retry_at = ?, ended_at = ?
       WHERE session_id = ? AND id = ?`,
      ending.state,
      stopReason ?? null,
      resultText ?? null,
      error ?? null,
      cause ?? (ending.state === "cancelled" ? "cancelled" : null),
      retryAt ?? null,
      clock.now(),
      turn.sessionId,
      turn.id,
    );
    if (ending.state === "failed") noteFailure(turn.sessionId, ending.error);
    countPending(turn.sessionId, -1);
  }

  return {
    add,
    end,
    find: (sessionId, id) =>
      one("SELECT * FROM turns WHERE session_id = ? AND id = ?", sessionId, id),
    next: (sessionId) =>
      one(`SELECT * ${PENDING} AND session_id = ? ORDER BY state DESC, position`, sessionId),
    nextTyped: (sessionId) =>
      one(
        `SELECT * ${PENDING} AND session_id = ? AND NOT relayed ORDER BY state DESC, position`,
        sessionId,
      ),
    lastEnded: (sessionId) => one(`SELECT * ${ENDED} AND attempts > 0 ${LATEST}`, sessionId),
    lastSpent: (sessionId) =>
      one(`SELECT * ${ENDED} AND usage ->> 'spent' IS NOT NULL ${LATEST}`, sessionId)?.usage?.spent,
    setUsage({ sessionId, id }, usage) {
      const sql = "UPDATE turns SET usage = ? WHERE session_id = ? AND id = ?";
      database.run(sql, JSON.stringify(usage), sessionId, id);
    },
    setPushed({ sessionId, id }, pushed) {
      const sql = "UPDATE turns SET pushed = ? WHERE session_id = ? AND id = ?";
      database.run(sql, JSON.stringify(pushed), sessionId, id);
    },
    queued(sessionId) {
      const sql = `SELECT * ${PENDING} AND session_id = ? AND state = 'queued' ORDER BY position`;
      return database.all<TurnRow>(sql, sessionId).map(toTurn);
    },
    countTyped(sessionId) {
      const sql = `SELECT count(*) AS count ${PENDING} AND session_id = ? AND NOT relayed`;
      return database.get<{ count: number }>(sql, sessionId)?.count ?? 0;
    },
    queueState: (sessionId) =>
      database.get(
        `SELECT pending_turns AS pendingTurns, last_event_id AS lastEventId, title
         FROM sessions WHERE id = ?`,
        sessionId,
      ),
    sessionsWithPending: () =>
      database
        .all<{ id: string }>(`SELECT session_id AS id ${PENDING} GROUP BY 1 ORDER BY min(position)`)
        .map((row) => row.id),
    prompts: (sessionId, origin) =>
      database
        .all<TurnRow>(
          "SELECT * FROM turns WHERE session_id = ? AND relayed = ? ORDER BY position",
          sessionId,
          Number(origin === "relayed"),
        )
        .map((row) => textOf(toTurn(row))),
    start({ sessionId, id }) {
      const sql = `UPDATE turns SET state = 'running', attempts = attempts + 1,
        started_at = coalesce(started_at, ?) WHERE session_id = ? AND id = ?`;
      database.run(sql, clock.now(), sessionId, id);
      noteFailure(sessionId, null);
    },
    requeue({ sessionId, id }) {
      const sql = "UPDATE turns SET state = 'queued' WHERE session_id = ? AND id = ?";
      database.run(sql, sessionId, id);
    },
    erase(sessionId) {
      database.run("DELETE FROM turns WHERE session_id = ? AND ended_at IS NOT NULL", sessionId);
      rewindHolds();
      database.run("UPDATE turns SET texts = '[]' WHERE session_id = ?", sessionId);
    },
    idsOf: (sessionId) =>
      database
        .all<{ id: string }>(
          "SELECT id FROM turns WHERE session_id = ? ORDER BY position",
          sessionId,
        )
        .map((row) => row.id),
    forgetEndedBefore(time, limit) {
      const old = "SELECT position FROM turns WHERE ended_at < ? LIMIT ?";
      return database.transaction(() => {
        const { changes } = database.run(
          `DELETE FROM turns WHERE position IN (${old})`,
          time,
          limit,
        );
        rewindHolds();
        return changes;
      });
    },
  };
}

interface TurnRow {
  position: number;
  id: string;
  session_id: string;
  texts: string;
  relayed: number;
  background: number;
  state: Turn["state"];
  attempts: number;
  stop_reason: string | null;
  result_text: string | null;
  error: string | null;
  cause: Turn["cause"] | null;
  retry_at: number | null;
  started_at: number | null;
  ended_at: number | null;
  usage: string | null;
  pushed: string | null;
}

function toTurn(row: TurnRow): Turn {
  return {
    id: row.id,
    sessionId: row.session_id,
    texts: JSON.parse(row.texts),
    relayed: row.relayed === 1,
    background: row.background === 1,
    state: row.state,
    position: row.position,
    attempts: row.attempts,
    stopReason: row.stop_reason ?? undefined,
    resultText: row.result_text ?? undefined,
    error: row.error ?? undefined,
    cause: row.cause ?? undefined,
    retryAt: row.retry_at ?? undefined,
    startedAt: row.started_at ?? undefined,
    endedAt: row.ended_at ?? undefined,
    usage: row.usage === null ? undefined : JSON.parse(row.usage),
    pushed: row.pushed === null ? undefined : JSON.parse(row.pushed),
  };
}
