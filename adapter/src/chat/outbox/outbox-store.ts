import type { Database } from "@homeward/base";
import type { Retry } from "../../delivery/retry.ts";
import type { TextKind } from "./render.ts";

export interface Part {
  seq: number;
  replyKey: string;
  address: string;
  kind: TextKind;
  label: string | undefined;
  body: string;
  markerId: string;
  /** `sending` is the stored intent: a part found in it may or may not have been written. */
  state: "pending" | "sending" | "sent" | "dead";
  plain: boolean;
  limited: boolean;
  retry: Retry | undefined;
  reason: string | undefined;
  url: string | undefined;
  changedAtMs: number;
}

type NewPart = Omit<Part, "seq" | "plain" | "limited" | "retry" | "url">;

export interface OutboxStore {
  add(part: NewPart): void;
  save(part: Part): void;
  partsOf(replyKey: string): Part[];
  /** The oldest unfinished part of each address, oldest first. */
  heads(): Part[];
  /** Ends every part of the reply that is not yet sent. */
  abandon(replyKey: string, reason: string, nowMs: number): void;
  forgetEndedBefore(timeMs: number): void;
}

interface Row {
  seq: number;
  reply_key: string;
  address: string;
  kind: TextKind;
  label: string | null;
  body: string;
  marker_id: string;
  state: Part["state"];
  plain: number;
  limited: number;
  patience: string | null;
  reason: string | null;
  url: string | null;
  changed_ms: number;
}

export function createOutboxStore(database: Database, channel: string): OutboxStore {
  return {
    add(part: NewPart): void {
      database.run(
        `INSERT INTO outbox
           (channel, reply_key, address, kind, label, body, marker_id, state, reason, changed_ms)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
        channel,
        part.replyKey,
        part.address,
        part.kind,
        part.label ?? null,
        part.body,
        part.markerId,
        part.state,
        part.reason ?? null,
        part.changedAtMs,
      );
    },
    save(part: Part): void {
      database.run(
        `UPDATE outbox SET state = ?, plain = ?, limited = ?, patience = ?, reason = ?, url = ?,
           changed_ms = ? WHERE seq = ?`,
        part.state,
        Number(part.plain),
        Number(part.limited),
        part.retry ? JSON.stringify(part.retry) : null,
        part.reason ?? null,
        part.url ?? null,
        part.changedAtMs,
        part.seq,
      );
    },
    partsOf: (replyKey) =>
      database
        .all<Row>(
          "SELECT * FROM outbox WHERE channel = ? AND reply_key = ? ORDER BY seq",
          channel,
          replyKey,
        )
        .map(toPart),
    heads: () =>
      database
        .all<Row>(
          `SELECT *, min(seq) FROM outbox INDEXED BY outbox_unfinished
           WHERE channel = ? AND state IN ('pending', 'sending') GROUP BY address ORDER BY seq`,
          channel,
        )
        .map(toPart),
    abandon(replyKey: string, reason: string, nowMs: number): void {
      database.run(
        `UPDATE outbox SET state = 'dead', reason = ?, changed_ms = ?
         WHERE channel = ? AND reply_key = ? AND state != 'sent'`,
        reason,
        nowMs,
        channel,
        replyKey,
      );
    },
    forgetEndedBefore(timeMs: number): void {
      database.run(
        `DELETE FROM outbox WHERE channel = ?1 AND reply_key IN (
           SELECT reply_key FROM outbox WHERE channel = ?1 GROUP BY reply_key
           HAVING max(changed_ms) < ?2 AND sum(state IN ('pending', 'sending')) = 0
         ) AND reply_key NOT IN (
           SELECT reply_key FROM messages WHERE channel = ?1 AND reply_key IS NOT NULL
         )`,
        channel,
        timeMs,
      );
    },
  };
}

function toPart(row: Row): Part {
  return {
    seq: row.seq,
    replyKey: row.reply_key,
    address: row.address,
    kind: row.kind,
    label: row.label ?? undefined,
    body: row.body,
    markerId: row.marker_id,
    state: row.state,
    plain: row.plain === 1,
    limited: row.limited === 1,
    retry: row.patience === null ? undefined : JSON.parse(row.patience),
    reason: row.reason ?? undefined,
    url: row.url ?? undefined,
    changedAtMs: row.changed_ms,
  };
}
