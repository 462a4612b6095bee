import type { Database } from "@homeward/base";
import type { SessionAddress } from "../../delivery/daemons.ts";
import type { Retry } from "../../delivery/retry.ts";
import type { CardState } from "./card.ts";
import type { MediaKind } from "./media.ts";
import type { TextKind } from "./render.ts";

/** Begins the key of a reply that only ends a card, and is not worth a message of its own. */
export const CARD_KEY = "card:";

/** What a part is, if it is no plain message. A file's `body` is its name. */
export type Content =
  | ({ form: "card"; cardId: string } & CardState)
  | { form: "file"; kind: MediaKind; path: string; session: SessionAddress };

export interface Part {
  seq: number;
  replyKey: string;
  address: string;
  chat: string;
  position: number;
  content: Content | undefined;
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
  /** Since when it waits for the chat's next message. */
  heldAtMs?: number | undefined;
  /** When the first send began that may have been written. */
  unclearAtMs?: number | undefined;
}

type NewPart = Omit<Part, "seq" | "plain" | "limited" | "retry" | "url">;

export interface OutboxStore {
  add(part: NewPart): void;
  save(part: Part): void;
  partsOf(replyKey: string): Part[];
  /** The oldest unfinished part of each chat, oldest first. */
  heads(): Part[];
  /** Makes what is held for the chat due. */
  release(chat: string): void;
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
  chat: string | null;
  position: number;
  content: string | null;
  held_ms: number | null;
  unclear_ms: number | null;
}

export function createOutboxStore(database: Database, channel: string): OutboxStore {
  return {
    add(part: NewPart): void {
      database.run(
        `INSERT INTO outbox
           (channel, reply_key, address, kind, label, body, marker_id, state, reason, changed_ms,
            chat, position, content)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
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
        part.chat,
        part.position,
        part.content ? JSON.stringify(part.content) : null,
      );
    },
    save(part: Part): void {
      database.run(
        `UPDATE outbox SET state = ?, plain = ?, limited = ?, patience = ?, reason = ?, url = ?,
           changed_ms = ?, body = ?, content = ?, held_ms = ?, unclear_ms = ? WHERE seq = ?`,
        part.state,
        Number(part.plain),
        Number(part.limited),
        part.retry ? JSON.stringify(part.retry) : null,
        part.reason ?? null,
        part.url ?? null,
        part.changedAtMs,
        part.body,
        part.content ? JSON.stringify(part.content) : null,
        part.heldAtMs ?? null,
        part.unclearAtMs ?? null,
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
           WHERE channel = ? AND state IN ('pending', 'sending')
           GROUP BY coalesce(chat, address) ORDER BY seq`,
          channel,
        )
        .map(toPart),
    release(chat: string): void {
      database.run(
        `UPDATE outbox INDEXED BY outbox_unfinished SET held_ms = NULL, patience = NULL
         WHERE channel = ? AND state IN ('pending', 'sending') AND chat = ? AND held_ms IS NOT NULL`,
        channel,
        chat,
      );
    },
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
    chat: row.chat ?? row.address,
    position: row.position,
    content: row.content === null ? undefined : JSON.parse(row.content),
    heldAtMs: row.held_ms ?? undefined,
    unclearAtMs: row.unclear_ms ?? undefined,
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
