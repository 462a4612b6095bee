import type { Clock, Database } from "@homeward/base";
import type { FailureCause } from "./turn.ts";

/** What a hold is on: every session of an agent, or one session. */
export interface HoldKey {
  scope: "agent" | "session";
  name: string;
}

export interface Hold {
  cause: FailureCause;
  message: string;
  retryAt: number | undefined;
  /** In a row, with no answered turn between. */
  failures: number;
}

export interface StoredHold extends HoldKey, Hold {
  /** The position of the last turn that was admitted before the hold began. */
  lastTurn: number;
}

export interface HoldStore {
  /** Those that are over too. */
  list(): StoredHold[];
  update(key: HoldKey, next: (before: Hold | undefined, now: number) => Hold): Hold;
  remove(key: HoldKey): void;
}

export function createHoldStore(database: Database, clock: Clock): HoldStore {
  function list(): StoredHold[] {
    return database
      .all<Omit<StoredHold, "retryAt"> & { retryAt: number | null }>(
        `SELECT scope, name, cause, message, retry_at AS retryAt, failures, last_turn AS lastTurn
         FROM holds`,
      )
      .map((row) => ({ ...row, retryAt: row.retryAt ?? undefined }));
  }

  return {
    list,
    update({ scope, name }, next) {
      const before = list().find((hold) => hold.scope === scope && hold.name === name);
      const hold = next(before, clock.now());
      database.run(
        "REPLACE INTO holds SELECT ?, ?, ?, ?, ?, ?, coalesce(max(position), 0) FROM turns",
        scope,
        name,
        hold.cause,
        hold.message,
        hold.retryAt ?? null,
        hold.failures,
      );
      return hold;
    },
    remove({ scope, name }) {
      database.run("DELETE FROM holds WHERE scope = ? AND name = ?", scope, name);
    },
  };
}
