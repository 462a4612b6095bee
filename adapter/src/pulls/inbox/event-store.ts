import type { ChannelContext } from "../../channels/channel.ts";
import type { Retry } from "../../delivery/retry.ts";
import type { Said } from "../kinds/comment.ts";
import { wordsOf } from "../kinds/comment.ts";
import type { EventContent, Transition } from "../kinds/kinds.ts";
import { type InboxEvent, REASONS, type Reason } from "./event.ts";
import { createMarks } from "./mark-store.ts";

/** Which paths would take a comment. Each notes its own, and neither undoes the other's. */
interface Paths {
  watched?: boolean;
  publicLane?: string | undefined;
}

interface EventChange extends Partial<Pick<InboxEvent, "generation" | "voidedKeys" | "retry">> {
  reason: Reason;
  detail?: string | undefined;
}

export interface EventStore {
  /** Stores it under the forge's id. Seeing it again only adds a path. */
  recordSaid(subjectId: number, said: Said, paths: Paths): void;
  recordTransition(subjectId: number, transition: Transition, topic: string | undefined): number;
  isStored(key: string): boolean;
  isWatched(key: string): boolean;
  /** Waiting events that are in no prompt yet, oldest first. */
  waiting(subjectId: number): InboxEvent[];
  /** All that is stored of its conversation, in any state. */
  said(subjectId: number): Said[];
  ofDelivery(deliveryId: number): InboxEvent[];
  /** Those with an event that waits for this reason, or for any. */
  subjectsWaitingFor(reason?: Reason): number[];
  waitsFor(subjectId: number, reason: Reason): boolean;
  update(event: InboxEvent, change: EventChange): void;
  amend(eventId: number, content: EventContent): void;
  isFirstOfItsKind(event: InboxEvent): boolean;
  wasSent(subjectId: number, kinds: string[]): boolean;
  /** Whether a session was told of a failure, and has not been told of a pass since. */
  failureOutstanding(subjectId: number): boolean;
}

interface EventRow extends Omit<InboxEvent, "content" | "watched" | "retry"> {
  content: string;
  watched: number;
  retry: string | null;
}

const SELECT_EVENTS = `
  SELECT id, key, subject_id AS subjectId, content, topic, watched, public_lane AS publicLane,
    reason, detail, generation, voided_keys AS voidedKeys, patience AS retry, queued_ms AS queuedMs
  FROM events`;

const UNSENT = "state = 'waiting' AND delivery_id IS NULL";

function toEvent(row: EventRow): InboxEvent {
  return {
    ...row,
    content: JSON.parse(row.content) as EventContent,
    watched: row.watched === 1,
    retry: row.retry === null ? undefined : (JSON.parse(row.retry) as Retry),
  };
}

export function createEventStore(context: ChannelContext): EventStore {
  const { name, database, clock, newId } = context;
  const marks = createMarks(context);

  function insert(
    subjectId: number,
    content: EventContent,
    row: Paths & { key: string; topic?: string | undefined; writtenMs?: number },
  ): number {
    const nowMs = clock.now();
    return database.run(
      `INSERT INTO events (channel, key, subject_id, kind, content, topic, written_ms, watched,
         public_lane, state, reason, detected_ms, queued_ms, updated_ms)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 'waiting', 'new', ?, ?, ?)`,
      name,
      row.key,
      subjectId,
      content.kind,
      JSON.stringify(content),
      row.topic ?? null,
      row.writtenMs ?? null,
      Number(row.watched ?? false),
      row.publicLane ?? null,
      nowMs,
      nowMs,
      nowMs,
    ).lastRowId;
  }

  function find(key: string): InboxEvent | undefined {
    const row = database.get<EventRow>(`${SELECT_EVENTS} WHERE channel = ? AND key = ?`, name, key);
    return row && toEvent(row);
  }

  function addPaths(event: InboxEvent, paths: Paths): void {
    const watched = event.watched || paths.watched === true;
    const publicLane = event.publicLane ?? paths.publicLane ?? null;
    if (watched === event.watched && publicLane === event.publicLane) return;
    database.run(
      "UPDATE events SET watched = ?, public_lane = ? WHERE id = ?",
      Number(watched),
      publicLane,
      event.id,
    );
    // It was set aside only because no path had a use for it, and now one may.
    if (event.reason === "not_addressed" || event.reason === "no_follower") {
      update(event, { reason: "new" });
    }
  }

  function update(event: InboxEvent, change: EventChange): void {
    const next = { ...event, ...change };
    database.run(
      `UPDATE events SET state = ?, reason = ?, detail = ?, generation = ?, voided_keys = ?,
         patience = ?, updated_ms = ?
       WHERE id = ?`,
      REASONS[next.reason][0],
      next.reason,
      change.detail ?? null,
      next.generation,
      next.voidedKeys,
      next.retry ? JSON.stringify(next.retry) : null,
      clock.now(),
      event.id,
    );
  }

  return {
    recordSaid(subjectId: number, said: Said, paths: Paths): void {
      const { nodeId: key, createdAtMs: writtenMs } = wordsOf(said);
      database.transaction(() => {
        const known = find(key);
        if (known) addPaths(known, paths);
        else if (writtenMs > (marks.get("forgotten") ?? -1)) {
          insert(subjectId, said, { ...paths, key, writtenMs });
        }
      });
    },
    // A random key, because a daemon remembers keys for longer than this database may last.
    recordTransition: (subjectId, transition, topic) =>
      insert(subjectId, transition, { key: `${transition.kind}:${newId()}`, topic, watched: true }),
    isStored: (key) => find(key) !== undefined,
    isWatched: (key) => find(key)?.watched === true,
    waiting: (subjectId) =>
      database
        .all<EventRow>(`${SELECT_EVENTS} WHERE ${UNSENT} AND subject_id = ? ORDER BY id`, subjectId)
        .map(toEvent),
    said: (subjectId) =>
      database
        .all<{ content: string }>(
          "SELECT content FROM events WHERE subject_id = ? AND kind IN ('comment', 'review')",
          subjectId,
        )
        .map(({ content }) => JSON.parse(content) as Said),
    ofDelivery: (deliveryId) =>
      database
        .all<EventRow>(`${SELECT_EVENTS} WHERE delivery_id = ? ORDER BY id`, deliveryId)
        .map(toEvent),
    subjectsWaitingFor: (reason) =>
      database
        .all<{ id: number }>(
          `SELECT DISTINCT subject_id AS id FROM events
           WHERE state = 'waiting' AND channel = ? AND reason = coalesce(?, reason)`,
          name,
          reason ?? null,
        )
        .map(({ id }) => id),
    waitsFor: (subjectId, reason) =>
      database.get(
        "SELECT 1 FROM events WHERE subject_id = ? AND reason = ?",
        subjectId,
        reason,
      ) !== undefined,
    update,
    amend(eventId: number, content: EventContent): void {
      database.run("UPDATE events SET content = ? WHERE id = ?", JSON.stringify(content), eventId);
    },
    isFirstOfItsKind: ({ id, subjectId, content }) =>
      !database.get(
        "SELECT 1 FROM events WHERE subject_id = ? AND kind = ? AND id < ?",
        subjectId,
        content.kind,
        id,
      ),
    wasSent: (subjectId, kinds) =>
      database.get(
        `SELECT 1 FROM events WHERE subject_id = ? AND delivery_id IS NOT NULL
           AND kind IN (SELECT value FROM json_each(?))`,
        subjectId,
        JSON.stringify(kinds),
      ) !== undefined,
    failureOutstanding: (subjectId) =>
      database.get<{ kind: string }>(
        `SELECT kind FROM events WHERE subject_id = ?
           AND ((kind = 'ci_failure' AND state = 'delivered' AND content ->> 'ejection' IS NULL)
             OR (kind = 'ci_passed' AND state <> 'superseded'))
         ORDER BY id DESC LIMIT 1`,
        subjectId,
      )?.kind === "ci_failure",
  };
}
