import type { ChannelContext } from "../../channels/channel.ts";

/**
 * - `began`: when this channel first ran on this database.
 * - `snapshot`: when we last asked for the bindings and had an answer.
 * - `forgotten`: when the newest comment that retention removed was written. None as old is stored.
 * - `notifications`: how far the public lane has read.
 */
type Mark = "began" | "snapshot" | "forgotten" | "notifications";

export interface Marks {
  get(mark: Mark): number | undefined;
  set(mark: Mark, timeMs: number): void;
}

export function createMarks({ name, database }: ChannelContext): Marks {
  return {
    get: (mark) =>
      database.get<{ timeMs: number }>(
        "SELECT time_ms AS timeMs FROM marks WHERE channel = ? AND name = ?",
        name,
        mark,
      )?.timeMs,
    set(mark: Mark, timeMs: number): void {
      database.run("INSERT OR REPLACE INTO marks VALUES (?, ?, ?)", name, mark, timeMs);
    },
  };
}
