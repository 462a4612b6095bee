import type { ChannelContext } from "../../channels/channel.ts";
import type { WatchStart } from "../kinds/baseline.ts";

/** One name under which a pull request is bound, and what the forge says that the name means. */
export interface Watch extends WatchStart {
  repository: string;
  number: number;
  /** Null until the forge has been asked. */
  subjectId: number | null;
  newestBindingMs: number | null;
  /** When a complete snapshot showed that nobody follows it any more. */
  endedMs: number | null;
  /** Set while the forge says that there is no such pull request. */
  missing: string | null;
}

export interface WatchStore {
  all(): Watch[];
  withNumber(number: number): Watch[];
  /** Current watches that the forge has not put an id to. */
  unresolved(): Watch[];
  save(watch: Watch): void;
}

type WatchRow = Omit<Watch, "quiet"> & { quiet: number };

export function createWatchStore({ name, database }: ChannelContext): WatchStore {
  function where(condition: string, ...values: number[]): Watch[] {
    return database
      .all<WatchRow>(
        `SELECT repository, number, subject_id AS subjectId, since_ms AS sinceMs, quiet,
           newest_binding_ms AS newestBindingMs, ended_ms AS endedMs, missing
         FROM watches WHERE channel = ? AND ${condition}`,
        name,
        ...values,
      )
      .map((row) => ({ ...row, quiet: row.quiet === 1 }));
  }

  return {
    all: () => where("true"),
    withNumber: (number) => where("number = ?", number),
    unresolved: () => where("subject_id IS NULL AND ended_ms IS NULL"),
    save(watch: Watch): void {
      database.run(
        "INSERT OR REPLACE INTO watches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        name,
        watch.number,
        watch.repository,
        watch.subjectId,
        watch.sinceMs,
        Number(watch.quiet),
        watch.newestBindingMs,
        watch.endedMs,
        watch.missing,
      );
    },
  };
}

/** What has been said of a pull request and is not said twice, such as one check's failure on one head. */
export interface TopicStore {
  /** All that are used, or else all but those of one event. */
  used(subjectId: number, exceptEventId?: number): Set<string>;
  /** With no event, nobody is told of it. One that a waiting event holds stays that event's. */
  use(subjectId: number, topic: string, eventId: number | null): void;
  /** The event was superseded, so its topic may be raised again. */
  free(subjectId: number, eventId: number): void;
  /** What they told of is over, so if it comes back it is news. */
  freeStartingWith(subjectId: number, prefix: string): void;
  /** A new follower is owed whatever reached no session. */
  freeUntold(subjectId: number): void;
}

export function createTopicStore({ database }: ChannelContext): TopicStore {
  return {
    used(subjectId: number, exceptEventId: number = 0): Set<string> {
      const rows = database.all<{ topic: string }>(
        "SELECT topic FROM topics WHERE subject_id = ? AND event_id IS NOT ?",
        subjectId,
        exceptEventId,
      );
      return new Set(rows.map(({ topic }) => topic));
    },
    use(subjectId: number, topic: string, eventId: number | null): void {
      database.run("INSERT OR IGNORE INTO topics VALUES (?, ?, ?)", subjectId, topic, eventId);
    },
    free(subjectId: number, eventId: number): void {
      database.run("DELETE FROM topics WHERE subject_id = ? AND event_id = ?", subjectId, eventId);
    },
    freeStartingWith(subjectId: number, prefix: string): void {
      database.run(
        "DELETE FROM topics WHERE subject_id = ? AND instr(topic, ?) = 1",
        subjectId,
        prefix,
      );
    },
    freeUntold(subjectId: number): void {
      database.run(
        `DELETE FROM topics WHERE subject_id = ?1 AND (event_id IS NULL
           OR event_id IN (SELECT id FROM events WHERE subject_id = ?1 AND state = 'retired'))`,
        subjectId,
      );
    },
  };
}
