import type { ChannelContext } from "../../channel-context.ts";
import type { WatchStart } from "../watch/baseline.ts";

/** One name under which a pull request is bound, and what GitHub says that the name means. */
export interface Watch extends WatchStart {
  repository: string;
  number: number;
  /** Null until GitHub has been asked. */
  subjectId: number | null;
  newestBindingMs: number | null;
  /** When a complete snapshot showed that nobody follows it any more. */
  endedMs: number | null;
  /** Set while GitHub says that there is no such pull request. */
  missing: string | null;
}

export interface WatchStore {
  all(): Watch[];
  withNumber(number: number): Watch[];
  /** Current watches that GitHub has not put a node id to. */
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
