import { HOUR_MS } from "@homeward/base";
import type { Schemas } from "@homeward/sdk";
import type { ChannelContext } from "../../channels/channel.ts";
import type { Follower } from "../../delivery/follower.ts";
import type { InboxEvent } from "./event.ts";

/** What a prompt does to the count of wakes in a row that no person had a hand in. */
export type WakeEffect = "counts" | "resets" | "none";

/** A prompt for a bound session. All of it is stored before it is first sent. */
export interface Delivery {
  id: number;
  subjectId: number;
  key: string;
  daemonUrl: string;
  sessionId: string;
  cwd: string | null;
  text: string;
  /** The parts that follow `text`, if the prompt has several. */
  further: string[];
  /** An earlier part has landed. */
  isBegun: boolean;
  effect: WakeEffect;
}

export type RunningDelivery = Omit<Delivery, "key" | "text" | "further" | "isBegun"> & {
  promptId: string;
};

type PendingRow = Omit<Delivery, "further" | "isBegun"> & {
  further: string | null;
  isBegun: number;
};

export interface DeliveryStore {
  open(delivery: Omit<Delivery, "id">, events: readonly InboxEvent[]): Delivery;
  /** The events now belong to a message of the public lane's chat. */
  openPublic(subjectId: number, messageId: string, events: readonly InboxEvent[]): void;
  /** An earlier database's prompt told of it. That was none of this hour's. */
  adopt(event: InboxEvent, session: Follower, promptId: string): void;
  /** Those that may have landed. */
  pending(subjectId: number): Delivery[];
  running(): RunningDelivery[];
  inPublicLane(): { id: number; subjectId: number; messageId: string; promptId: string | null }[];
  /** Stores the part that is sent next, and its key. */
  goOn(delivery: Delivery): void;
  admit(id: number, promptId: string): void;
  noteTurn(id: number, sessionId: string, promptId: string): void;
  end(id: number, outcome?: Schemas["EventOutcome"]): void;
  /** It did not land, or reached no model. It counts for nothing, and its events are routed again. */
  discard(id: number): void;
  /** All prompts, and those to one pull request's sessions or, with none given, the public lane's. */
  countInLastHour(subjectId: number | undefined): { all: number; own: number };
}

export function createDeliveryStore({ name, database, clock }: ChannelContext): DeliveryStore {
  function attach(deliveryId: number, events: readonly InboxEvent[]): void {
    for (const event of events) {
      database.run("UPDATE events SET delivery_id = ? WHERE id = ?", deliveryId, event.id);
    }
  }

  return {
    open: (delivery, events) =>
      database.transaction(() => {
        const { lastRowId: id } = database.run(
          `INSERT INTO deliveries
             (channel, subject_id, state, key, daemon_url, session_id, cwd, text, further, effect, at_ms)
           VALUES (?, ?, 'pending', ?, ?, ?, ?, ?, ?, ?, ?)`,
          name,
          delivery.subjectId,
          delivery.key,
          delivery.daemonUrl,
          delivery.sessionId,
          delivery.cwd,
          delivery.text,
          JSON.stringify(delivery.further),
          delivery.effect,
          clock.now(),
        );
        attach(id, events);
        return { ...delivery, id };
      }),
    openPublic: (subjectId, messageId, events) =>
      database.transaction(() => {
        const { lastRowId: id } = database.run(
          "INSERT INTO deliveries (channel, subject_id, state, key, at_ms) VALUES (?, ?, 'public', ?, ?)",
          name,
          subjectId,
          messageId,
          clock.now(),
        );
        attach(id, events);
      }),
    adopt(event: InboxEvent, { daemon, sessionId }: Follower, promptId: string): void {
      const { lastRowId: id } = database.run(
        `INSERT INTO deliveries (channel, subject_id, state, key, daemon_url, session_id, prompt_id, at_ms)
         VALUES (?, ?, 'running', '', ?, ?, ?, 0)`,
        name,
        event.subjectId,
        daemon,
        sessionId,
        promptId,
      );
      attach(id, [event]);
    },
    pending: (subjectId) =>
      database
        .all<PendingRow>(
          `SELECT id, subject_id AS subjectId, key, daemon_url AS daemonUrl, session_id AS sessionId,
           cwd, text, further, is_begun AS isBegun, effect
         FROM deliveries WHERE channel = ? AND state = 'pending' AND subject_id = ? ORDER BY id`,
          name,
          subjectId,
        )
        .map((row) => ({
          ...row,
          further: JSON.parse(row.further ?? "[]"),
          isBegun: row.isBegun === 1,
        })),
    running: () =>
      database.all(
        `SELECT id, subject_id AS subjectId, daemon_url AS daemonUrl, session_id AS sessionId, cwd,
           effect, prompt_id AS promptId
         FROM deliveries WHERE channel = ? AND state = 'running' ORDER BY id`,
        name,
      ),
    inPublicLane: () =>
      database.all(
        `SELECT id, subject_id AS subjectId, key AS messageId, prompt_id AS promptId
         FROM deliveries WHERE channel = ? AND state = 'public' ORDER BY id`,
        name,
      ),
    goOn({ id, key, text, further }: Delivery): void {
      const sql = "UPDATE deliveries SET key = ?, text = ?, further = ?, is_begun = 1 WHERE id = ?";
      database.run(sql, key, text, JSON.stringify(further), id);
    },
    admit(id: number, promptId: string): void {
      database.run(
        "UPDATE deliveries SET state = 'running', prompt_id = ?, text = NULL, at_ms = ? WHERE id = ?",
        promptId,
        clock.now(),
        id,
      );
    },
    noteTurn(id: number, sessionId: string, promptId: string): void {
      database.run(
        "UPDATE deliveries SET session_id = ?, prompt_id = ? WHERE id = ?",
        sessionId,
        promptId,
        id,
      );
    },
    end(id: number, outcome?: Schemas["EventOutcome"]): void {
      database.run(
        "UPDATE deliveries SET state = 'ended', text = NULL, further = NULL, outcome = ? WHERE id = ?",
        outcome ? JSON.stringify(outcome) : null,
        id,
      );
    },
    discard(id: number): void {
      database.run("DELETE FROM deliveries WHERE id = ?", id);
    },
    // Those from the future do not count, or a clock that was set back would stop every prompt.
    countInLastHour: (subjectId) =>
      database.get(
        `SELECT count(*) AS "all", total(iif(daemon_url IS NULL, ?4 IS NULL, subject_id IS ?4)) AS own
         FROM deliveries WHERE channel = ?1 AND at_ms > ?2 AND at_ms <= ?3`,
        name,
        clock.now() - HOUR_MS,
        clock.now(),
        subjectId ?? null,
      ) ?? { all: 0, own: 0 },
  };
}
