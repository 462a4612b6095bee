import type { ChannelContext } from "../channel-context.ts";

export const GITLAB_TABLE = `
  CREATE TABLE gitlab_readings (
    channel TEXT PRIMARY KEY,
    first_ms INTEGER NOT NULL,
    latest_ms INTEGER NOT NULL
  ) STRICT;
`;

/** When the channel first looked at its to-dos, and when it last read them all. */
interface Reading {
  firstMs: number;
  latestMs: number;
}

interface ReadingStore {
  /** The first call stores the present as both. */
  get(): Reading;
  noteRead(atMs: number): void;
}

export function createReadingStore({ database, name, clock }: ChannelContext): ReadingStore {
  return {
    get(): Reading {
      const stored = database.get<Reading>(
        "SELECT first_ms AS firstMs, latest_ms AS latestMs FROM gitlab_readings WHERE channel = ?",
        name,
      );
      if (stored) return stored;
      const nowMs = clock.now();
      database.run("INSERT INTO gitlab_readings VALUES (?, ?, ?)", name, nowMs, nowMs);
      return { firstMs: nowMs, latestMs: nowMs };
    },
    noteRead(atMs: number): void {
      database.run("UPDATE gitlab_readings SET latest_ms = ? WHERE channel = ?", atMs, name);
    },
  };
}
