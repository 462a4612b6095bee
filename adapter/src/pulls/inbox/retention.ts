import { DAY_MS } from "@homeward/base";
import type { ChannelContext } from "../../channels/channel.ts";
import { createApprovals } from "../../channels/senders.ts";
import { createMarks } from "./mark-store.ts";

const EVENT_LIFE_MS = 30 * DAY_MS;
/** Longer, because only a person can do anything about one. */
const DEAD_EVENT_LIFE_MS = 90 * DAY_MS;
/** By then its binding is too old to come back and be taken for a new one. */
const ENDED_WATCH_LIFE_MS = 2 * DAY_MS;

const OLD_EVENTS = `
  FROM events WHERE channel = ?1 AND state <> 'waiting'
    AND updated_ms < iif(state = 'dead', ?3, ?2)`;

/**
 * Keeps the inbox bounded. Nothing that it removes can fire again: transitions come from baselines
 * and topics, which stay, and no comment as old as a removed one is ever stored again.
 */
export function forgetOldEvents(context: ChannelContext): void {
  const { name, database, clock } = context;
  const nowMs = clock.now();
  const beforeMs = nowMs - EVENT_LIFE_MS;
  const old = [name, beforeMs, nowMs - DEAD_EVENT_LIFE_MS];
  const marks = createMarks(context);

  database.transaction(() => {
    const newest = database.get<{ ms: number | null }>(
      `SELECT max(written_ms) AS ms ${OLD_EVENTS}`,
      ...old,
    );
    if (newest?.ms) marks.set("forgotten", Math.max(newest.ms, marks.get("forgotten") ?? 0));
    database.run(`DELETE ${OLD_EVENTS}`, ...old);

    // Anyone can make one of these, so they cannot wait for ever.
    database.run(
      `UPDATE events SET state = 'ignored', reason = 'sender_refused', updated_ms = ?,
         detail = 'Nobody allowed the sender within 30 days.'
       WHERE channel = ? AND state = 'waiting' AND reason = 'sender_unapproved' AND updated_ms < ?`,
      nowMs,
      name,
      beforeMs,
    );
    createApprovals(context).forgetOldRequests();
    database.run(
      `DELETE FROM deliveries WHERE channel = ? AND at_ms < ?
         AND NOT EXISTS (SELECT 1 FROM events WHERE delivery_id = deliveries.id)`,
      name,
      beforeMs,
    );
    database.run(
      "DELETE FROM watches WHERE channel = ? AND ended_ms < ?",
      name,
      nowMs - ENDED_WATCH_LIFE_MS,
    );
    database.run(
      `DELETE FROM subjects WHERE channel = ?
         AND NOT EXISTS (SELECT 1 FROM events WHERE subject_id = subjects.id)
         AND NOT EXISTS (SELECT 1 FROM watches WHERE subject_id = subjects.id)`,
      name,
    );
  });
}
