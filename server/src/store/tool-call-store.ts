import type { Clock, Database } from "@homeward/base";
import { MAX_TOOL_CALLS_PER_SESSION } from "../limits.ts";

/** What one message from the agent adds to a tool call. */
export interface ToolCallPiece {
  sessionId: string;
  promptId: string;
  id: string;
  at: number;
  /** `asked` and `answered` frame a wait for permission, in which the call is not running. */
  moment: "update" | "asked" | "answered" | "ended";
  input: string;
  output: string;
}

export interface RecordedCall {
  sessionId: string;
  ended: boolean;
  /** What it posted. Read on demand, so that a burst of calls is never in memory at once. */
  read(): { input: string; output: string };
}

export interface ToolCallStore {
  record(piece: ToolCallPiece): void;
  /** No call outlasts its turn. */
  endAll(promptId: string): void;
  /** The calls that were running at some time between the two. */
  runningBetween(from: number, to: number): RecordedCall[];
  /** Removes at most `limit` rows, and says how many. */
  forgetEndedBefore(time: number, limit: number): number;
}

export function createToolCallStore(database: Database, clock: Clock): ToolCallStore {
  function open({ sessionId, promptId, id, at }: ToolCallPiece): void {
    const { changes } = database.run(
      `INSERT OR IGNORE INTO tool_calls (session_id, prompt_id, id, started_at)
       SELECT id, ?, ?, ? FROM sessions WHERE id = ?`,
      promptId,
      id,
      at,
      sessionId,
    );
    if (changes === 0) return;
    database.run(
      `DELETE FROM tool_calls WHERE session_id = ?1 AND position <=
         (SELECT position FROM tool_calls WHERE session_id = ?1
          ORDER BY position DESC LIMIT 1 OFFSET ?2)`,
      sessionId,
      MAX_TOOL_CALLS_PER_SESSION,
    );
  }

  function record(piece: ToolCallPiece): void {
    open(piece);
    database.run(
      `UPDATE tool_calls SET
         started_at = CASE ?1 WHEN 'asked' THEN NULL WHEN 'answered' THEN ?2 ELSE started_at END,
         ended_at = CASE ?1 WHEN 'ended' THEN ?2 ELSE ended_at END,
         input = coalesce(nullif(?3, ''), input),
         output = coalesce(nullif(?4, ''), output)
       WHERE prompt_id = ?5 AND id = ?6`,
      piece.moment,
      piece.at,
      piece.input,
      piece.output,
      piece.promptId,
      piece.id,
    );
  }

  function read(position: number): ReturnType<RecordedCall["read"]> {
    const sql = `SELECT ifnull(input, '') AS input, ifnull(output, '') AS output
                 FROM tool_calls WHERE position = ?`;
    return database.get(sql, position) ?? { input: "", output: "" };
  }

  return {
    record,
    endAll(promptId) {
      const sql = "UPDATE tool_calls SET ended_at = ? WHERE prompt_id = ? AND ended_at IS NULL";
      database.run(sql, clock.now(), promptId);
    },
    runningBetween: (from, to) =>
      database
        .all<{ position: number; sessionId: string; endedAt: number | null }>(
          `SELECT position, session_id AS sessionId, ended_at AS endedAt
           FROM tool_calls WHERE (ended_at IS NULL OR ended_at >= ?) AND started_at <= ?`,
          from,
          to,
        )
        .map(({ position, sessionId, endedAt }) => ({
          sessionId,
          ended: endedAt !== null,
          read: () => read(position),
        })),
    forgetEndedBefore(time, limit) {
      const old = "SELECT position FROM tool_calls WHERE ended_at < ? LIMIT ?";
      return database.run(`DELETE FROM tool_calls WHERE position IN (${old})`, time, limit).changes;
    },
  };
}
