import type { Database } from "@homeward/base";
import type { Schemas } from "@homeward/sdk";
import type { SessionAddress } from "../../delivery/daemons.ts";
import type { Retry } from "../../delivery/retry.ts";
import type { ButtonAction } from "../outbox/card.ts";
import type { Message } from "./message.ts";

export type Stage =
  /**
   * A chat has yet to read it as a command, or to give it to a task. `hasBegun`: it is a shell command
   * that may have run.
   */
  | { state: "received"; press?: { cardId: string; action: ButtonAction }; hasBegun?: true }
  /** Each key that a daemon has voided makes the next one differ. */
  | { state: "queued"; voidedKeys?: number }
  /** The prompt may have landed in this session, so it may go to no other. */
  | { state: "sending"; session: SessionAddress; voidedKeys?: number }
  /** `isFirst`: its session had had no turn before. */
  | { state: "running"; session: SessionAddress; promptId: string; isFirst?: boolean }
  | { state: "answered"; replyKey: string; sessionId?: string; promptId?: string }
  | { state: "dead"; hold?: Schemas["Hold"] | undefined };

export interface StoredMessage {
  message: Message;
  /** The thread whose session runs it, which a chat may choose apart from `message.thread`. */
  thread: string;
  label?: string | undefined;
  stage: Stage;
  retry?: Retry | undefined;
  reason?: string | undefined;
}

export interface MessageStore {
  get(id: string): StoredMessage | undefined;
  /** The message's first save fixes its place in the order. */
  save(stored: StoredMessage, nowMs: number): void;
  /** A thread's unfinished messages, oldest first. */
  unfinished(thread: string): StoredMessage[];
  /** The threads that have messages still to be read by a chat, or else still to be run. */
  threadsWith(messages: "received" | "admitted"): string[];
  isForgotten(sentAtMs: number): boolean;
  forgetEndedBefore(timeMs: number): void;
}

interface Row {
  message: string;
  thread: string;
  label: string | null;
  stage: string;
  patience: string | null;
  reason: string | null;
}

export function createMessageStore(database: Database, channel: string): MessageStore {
  function save(stored: StoredMessage, nowMs: number): void {
    const { message, stage, retry } = stored;
    database.run(
      `INSERT INTO messages
         (channel, id, sent_ms, message, thread, label, stage, patience, reason, ended_ms)
       VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)
       ON CONFLICT (channel, id) DO UPDATE SET
         message = ?4, thread = ?5, label = ?6, stage = ?7, patience = ?8, reason = ?9, ended_ms = ?10`,
      channel,
      message.id,
      Math.floor(message.sentAtMs),
      JSON.stringify(message),
      stored.thread,
      stored.label ?? null,
      JSON.stringify(stage),
      retry ? JSON.stringify(retry) : null,
      stored.reason ?? null,
      stage.state === "answered" || stage.state === "dead" ? nowMs : null,
    );
  }

  function forgetEndedBefore(timeMs: number): void {
    // A message dated in the future stays, or forgetting it would bar every message until then.
    const old = "FROM messages WHERE channel = ?1 AND ended_ms < ?2 AND sent_ms < ?2";
    if (database.get(`SELECT 1 ${old}`, channel, timeMs) === undefined) return;
    database.transaction(() => {
      database.run(
        `INSERT INTO forgotten_messages SELECT ?1, max(sent_ms) ${old}
         ON CONFLICT (channel) DO UPDATE SET sent_ms = max(sent_ms, excluded.sent_ms)`,
        channel,
        timeMs,
      );
      database.run(`DELETE ${old}`, channel, timeMs);
    });
  }

  return {
    get(id: string): StoredMessage | undefined {
      const sql = "SELECT * FROM messages WHERE channel = ? AND id = ?";
      const row = database.get<Row>(sql, channel, id);
      return row && toStored(row);
    },
    save,
    unfinished: (thread) =>
      database
        .all<Row>(
          "SELECT * FROM messages WHERE channel = ? AND thread = ? AND ended_ms IS NULL ORDER BY seq",
          channel,
          thread,
        )
        .map(toStored),
    threadsWith: (messages) =>
      database
        .all<{ thread: string }>(
          `SELECT thread FROM messages INDEXED BY messages_unfinished
           WHERE channel = ? AND ended_ms IS NULL AND (state = 'received') = ?
           GROUP BY thread ORDER BY min(seq)`,
          channel,
          Number(messages === "received"),
        )
        .map((row) => row.thread),
    isForgotten: (sentAtMs) =>
      database.get(
        "SELECT 1 FROM forgotten_messages WHERE channel = ? AND sent_ms >= ?",
        channel,
        Math.floor(sentAtMs),
      ) !== undefined,
    forgetEndedBefore,
  };
}

function toStored(row: Row): StoredMessage {
  return {
    message: JSON.parse(row.message),
    thread: row.thread,
    label: row.label ?? undefined,
    stage: JSON.parse(row.stage),
    retry: row.patience === null ? undefined : JSON.parse(row.patience),
    reason: row.reason ?? undefined,
  };
}
