import { DAY_MS } from "@homeward/base";
import type { ChannelContext } from "../../channels/channel.ts";
import { createApprovals } from "../../channels/senders.ts";
import { createMarks } from "./mark-store.ts";

const EVENT_LIFE_MS = 30 * DAY_MS;
/** Longer, because only a person can do anything about one. */
const DEAD_EVENT_LIFE_MS = 90 * DAY_MS;
/** By then its binding is too old to come back and be taken for a new one. */
const ENDED_WATCH_LIFE_MS = 2 * DAY_MS;

/** A poll removes this many rows of a kind at most, and leaves the rest to the next. */
const SLICE_ROWS = 2000;
const SHRINK_SLICES = 8;

const OLD_EVENTS = `
  FROM events WHERE id IN (
    SELECT id FROM events NOT INDEXED WHERE channel = ?1 AND state <> 'waiting'
      AND updated_ms < iif(state = 'dead', ?3, ?2) ORDER BY id LIMIT ${SLICE_ROWS})`;

/**
 * Keeps the inbox bounded. Nothing that it removes can fire again: transitions come from baselines
 * and topics, which stay, and no comment as old as a removed one is ever stored again. Returns
 * whether there is more to do.
 */
export function forgetOldEvents(context: ChannelContext): boolean {
  const { name, database, clock } = context;
  const nowMs = clock.now();
  const beforeMs = nowMs - EVENT_LIFE_MS;
  const old = [name, beforeMs, nowMs - DEAD_EVENT_LIFE_MS];
  const marks = createMarks(context);

  const hasMore = database.transaction(() => {
    const newest = database.get<{ ms: number | null }>(
      `SELECT max(written_ms) AS ms ${OLD_EVENTS}`,
      ...old,
    );
    if (newest?.ms) marks.set("forgotten", Math.max(newest.ms, marks.get("forgotten") ?? 0));
    const events = database.run(`DELETE ${OLD_EVENTS}`, ...old);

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
    const deliveries = database.run(
      `DELETE FROM deliveries WHERE id IN (SELECT id FROM deliveries WHERE channel = ? AND at_ms < ?
         AND NOT EXISTS (SELECT 1 FROM events WHERE delivery_id = deliveries.id) LIMIT ${SLICE_ROWS})`,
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
    return Math.max(events.changes, deliveries.changes) === SLICE_ROWS;
  });
  if (hasMore) return true;
  for (let slice = 0; slice < SHRINK_SLICES; slice += 1) if (!database.shrink()) return false;
  return true;
}
