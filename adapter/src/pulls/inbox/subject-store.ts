import type { Schemas } from "@homeward/sdk";
import type { ChannelContext } from "../../channels/channel.ts";
import type { Subject } from "../forge/observation.ts";
import type { Baseline, WatchStart } from "../kinds/baseline.ts";

/** How often a pull request has woken its session by itself, and whether that has paused it. */
export interface WakeCount {
  paused: NonNullable<Schemas["WatchedPr"]["paused"]> | null;
  autoWakes: number;
  /** Its sessions' latest typed prompt when it was last counted. A later one resets the count. */
  promptedMarkMs: number;
}

export interface StoredSubject extends WakeCount {
  id: number;
  details: Subject;
  baseline: Baseline | undefined;
  /** Set from the start of a watch until its first look. */
  start: WatchStart | undefined;
  unreadable: string | null;
  /** When the forge last answered about it. */
  seenMs: number | null;
}

export interface SubjectStore {
  /** Stores or updates it, and returns its id. */
  save(subject: Subject): number;
  get(id: number): StoredSubject;
  withNodeId(nodeId: string): StoredSubject | undefined;
  withNumber(number: number): StoredSubject[];
  withHead(head: string): StoredSubject[];
  withAutoWakes(): StoredSubject[];
  /** Of those that `ofInterest` gives, as are the next. */
  withUnfinishedCi(): StoredSubject[];
  pausedOrUnreadable(): StoredSubject[];
  /** Those that are bound, or have a waiting or dead event. */
  ofInterest(): StoredSubject[];
  /** The latest of those that were looked at, and that `ofInterest` no longer gives. */
  former(): StoredSubject[];
  /** The forge has answered about it now. A look that found no change is not worth a write. */
  noteSeen(id: number, kept: "on-disk" | "in-memory"): void;
  beginWatch(id: number, start: WatchStart): void;
  saveLook(id: number, subject: Subject, baseline: Baseline): void;
  saveRerun(id: number, rerun: Baseline["rerun"]): void;
  saveUnreadable(id: number, why: string): void;
  saveWakeCount(id: number, count: WakeCount): void;
}

interface SubjectRow extends WakeCount {
  id: number;
  details: string;
  baseline: string | null;
  start: string | null;
  unreadable: string | null;
  seenMs: number | null;
}

const MAX_FORMER = 200;

const IS_OF_INTEREST = `id IN (
  SELECT subject_id FROM watches WHERE ended_ms IS NULL
  UNION SELECT subject_id FROM events WHERE state IN ('waiting', 'dead')
)`;
const OF_INTEREST = `${IS_OF_INTEREST} ORDER BY id`;

function toSubject(row: SubjectRow): StoredSubject {
  // A baseline's `silent` is stored under the name `hushed`.
  const { hushed: silent, ...baseline } = JSON.parse(row.baseline ?? "{}");
  return {
    ...row,
    details: JSON.parse(row.details) as Subject,
    baseline: row.baseline === null ? undefined : ({ ...baseline, silent } as Baseline),
    start: row.start === null ? undefined : (JSON.parse(row.start) as WatchStart),
  };
}

export function createSubjectStore({ name, database, clock }: ChannelContext): SubjectStore {
  const seenAtMs = new Map<number, number>();

  function where(condition: string, ...values: (string | number)[]): StoredSubject[] {
    return database
      .all<SubjectRow>(
        `SELECT id, details, baseline, start, unreadable, paused, auto_wakes AS autoWakes,
           prompted_mark_ms AS promptedMarkMs, seen_ms AS seenMs
         FROM subjects WHERE channel = ? AND ${condition}`,
        name,
        ...values,
      )
      .map((row) => toSubject({ ...row, seenMs: seenAtMs.get(row.id) ?? row.seenMs }));
  }

  return {
    save(subject: Subject): number {
      const details = JSON.stringify(subject);
      const [known] = where("node_id = ?", subject.nodeId);
      if (known) {
        database.run("UPDATE subjects SET details = ? WHERE id = ?", details, known.id);
        return known.id;
      }
      return database.run(
        "INSERT INTO subjects (channel, node_id, number, details) VALUES (?, ?, ?, ?)",
        name,
        subject.nodeId,
        subject.number,
        details,
      ).lastRowId;
    },
    get(id: number): StoredSubject {
      const [subject] = where("id = ?", id);
      if (!subject) throw new Error(`The inbox of ${name} has no subject ${id}.`);
      return subject;
    },
    withNodeId: (nodeId) => where("node_id = ?", nodeId)[0],
    withNumber: (number) => where("number = ?", number),
    withHead: (head) => where("baseline ->> 'head' = ?", head),
    withAutoWakes: () => where("auto_wakes > 0"),
    withUnfinishedCi: () =>
      where(`json_array_length(baseline, '$.unfinished') > 0 AND ${OF_INTEREST}`),
    pausedOrUnreadable: () => where(`coalesce(paused, unreadable) IS NOT NULL AND ${OF_INTEREST}`),
    ofInterest: () => where(OF_INTEREST),
    former: () =>
      where(`baseline IS NOT NULL AND NOT ${IS_OF_INTEREST} ORDER BY id DESC LIMIT ${MAX_FORMER}`),
    noteSeen(id, kept): void {
      seenAtMs.set(id, clock.now());
      if (kept === "on-disk")
        database.run("UPDATE subjects SET seen_ms = ? WHERE id = ?", clock.now(), id);
    },
    beginWatch(id: number, start: WatchStart): void {
      database.run("UPDATE subjects SET start = ? WHERE id = ?", JSON.stringify(start), id);
    },
    saveLook(id: number, subject: Subject, { silent, ...baseline }: Baseline): void {
      database.run(
        "UPDATE subjects SET details = ?, baseline = ?, start = NULL, unreadable = NULL WHERE id = ?",
        JSON.stringify(subject),
        JSON.stringify({ ...baseline, hushed: silent }),
        id,
      );
    },
    saveRerun(id: number, rerun: Baseline["rerun"]): void {
      database.run(
        "UPDATE subjects SET baseline = json_set(baseline, '$.rerun', json(?)) WHERE id = ?",
        JSON.stringify(rerun),
        id,
      );
    },
    saveUnreadable(id: number, why: string): void {
      database.run("UPDATE subjects SET unreadable = ? WHERE id = ?", why, id);
    },
    saveWakeCount(id: number, count: WakeCount): void {
      database.run(
        "UPDATE subjects SET paused = ?, auto_wakes = ?, prompted_mark_ms = ? WHERE id = ?",
        count.paused,
        count.autoWakes,
        count.promptedMarkMs,
        id,
      );
    },
  };
}
