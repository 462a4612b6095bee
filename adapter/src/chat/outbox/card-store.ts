import type { Database } from "@homeward/base";
import type { Button } from "./card.ts";

/** What a press is bound to: one person, in one chat, and one turn of one session. */
export interface CardBinding {
  senderId: string;
  /** The chat, as `Message.thread`. */
  room: string;
  /** The thread whose session it is about. */
  thread: string;
  promptId: string | undefined;
  /** Only a permission card has one. */
  requestId?: string | undefined;
}

export interface StoredCard extends CardBinding {
  id: string;
  /** The reply that it carries, or will become. */
  replyKey: string;
  address: string;
  label: string | undefined;
  choices: Omit<Button, "value">[];
  isOpen: boolean;
  /** What a permission request was for. */
  subject?: string | undefined;
  /** Set once it is known to be shown. */
  ref?: string | undefined;
  /** A post has begun, and was not plainly turned away. */
  mayBeShown?: boolean;
}

export interface CardStore {
  get(id: string): StoredCard | undefined;
  open(): StoredCard[];
  add(card: StoredCard): void;
  /** Each changes one field, because a send may be in flight while the card closes. */
  setRef(id: string, ref: string): void;
  setMayBeShown(id: string, mayBeShown: boolean): void;
  close(id: string, nowMs: number): void;
  forgetClosedBefore(timeMs: number): void;
}

interface Row {
  card: string;
  ref: string | null;
  closed_ms: number | null;
}

export function createCardStore(database: Database, channel: string): CardStore {
  function select(condition: string, ...values: string[]): StoredCard[] {
    return database
      .all<Row>(`SELECT * FROM cards WHERE channel = ? AND ${condition}`, channel, ...values)
      .map(({ card, ref, closed_ms }) => ({
        ...JSON.parse(card),
        ref: ref ?? undefined,
        isOpen: closed_ms === null,
      }));
  }

  return {
    get: (id) => select("id = ?", id)[0],
    open: () => select("closed_ms IS NULL"),
    add(card: StoredCard): void {
      const sql = "INSERT INTO cards (channel, id, card) VALUES (?, ?, ?)";
      database.run(sql, channel, card.id, JSON.stringify(card));
    },
    setRef(id: string, ref: string): void {
      database.run("UPDATE cards SET ref = ? WHERE channel = ? AND id = ?", ref, channel, id);
    },
    setMayBeShown(id: string, mayBeShown: boolean): void {
      const sql = `UPDATE cards SET card = json_set(card, '$.mayBeShown', json(?))
        WHERE channel = ? AND id = ?`;
      database.run(sql, String(mayBeShown), channel, id);
    },

    close(id: string, nowMs: number): void {
      const sql = "UPDATE cards SET closed_ms = ? WHERE channel = ? AND id = ?";
      database.run(sql, nowMs, channel, id);
    },
    forgetClosedBefore(timeMs: number): void {
      database.run("DELETE FROM cards WHERE channel = ? AND closed_ms < ?", channel, timeMs);
    },
  };
}
