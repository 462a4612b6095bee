import type { ChannelContext } from "../../channels/channel.ts";

/** The channel's own strings, such as a cursor. They are on disk when `set` returns. */
export interface ChannelStorage {
  get(key: string): string | undefined;
  /** Give `lifeMs` wherever keys are made per message, so that they do not pile up. */
  set(key: string, value: string, lifeMs?: number): void;
  delete(key: string): void;
}

export function createStorage({
  name,
  database,
  clock,
}: Pick<ChannelContext, "name" | "database" | "clock">): ChannelStorage {
  return {
    get: (key) =>
      database.get<{ value: string }>(
        `SELECT value FROM channel_storage
         WHERE channel = ? AND key = ? AND (expires_ms IS NULL OR expires_ms > ?)`,
        name,
        key,
        clock.now(),
      )?.value,
    set(key: string, value: string, lifeMs?: number): void {
      const nowMs = clock.now();
      const expiresMs = lifeMs === undefined ? null : Math.ceil(nowMs + lifeMs);
      database.transaction(() => {
        database.run("DELETE FROM channel_storage WHERE expires_ms <= ?", nowMs);
        const sql = "INSERT OR REPLACE INTO channel_storage VALUES (?, ?, ?, ?)";
        database.run(sql, name, key, value, expiresMs);
      });
    },
    delete(key: string): void {
      database.run("DELETE FROM channel_storage WHERE channel = ? AND key = ?", name, key);
    },
  };
}
