import { closeSync, openSync, statSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { describeError } from "./log.ts";
import { isStorageError, resultCodeOf, storageFaultOf } from "./storage-fault.ts";

const SQLITE_BUSY = 5;

/** An admission changes a few bytes in each of seven pages, and every one is synced whole. */
const PAGE_BYTES = 2048;
/** At SQLite's usual 1,000, about one admission in a hundred would wait for a checkpoint. */
const CHECKPOINT_PAGES = 4000;

/**
 * Opens a database file for this process alone, with every commit synced to disk. The operating
 * system drops the lock when the process dies, so a crash leaves nothing to clean up.
 */
export function openDatabase(path: string): DatabaseSync {
  let connection: DatabaseSync | undefined;
  try {
    createPrivately(path);
    const isNew = statSync(path).size === 0;
    connection = new DatabaseSync(path);
    connection.exec(`
      PRAGMA locking_mode = EXCLUSIVE;
      PRAGMA page_size = ${PAGE_BYTES};
      ${isNew ? "PRAGMA auto_vacuum = INCREMENTAL;" : ""}
      PRAGMA journal_mode = WAL;
      PRAGMA synchronous = FULL;
      PRAGMA fullfsync = ON; -- On macOS, a plain fsync leaves the commit in the drive's cache.
      PRAGMA wal_autocheckpoint = ${CHECKPOINT_PAGES};
      BEGIN IMMEDIATE; COMMIT;
    `);
    return connection;
  } catch (error) {
    connection?.close();
    throw new Error(explain(path, error), { cause: error });
  }
}

/**
 * For the first work on a database, such as its migration. Damage past the first pages, or a disk
 * with little room, shows only then, and SQLite's own message names neither a file nor a remedy.
 */
export async function explainingFaults<Result>(
  path: string,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (!isStorageError(error)) throw error;
    throw new Error(explain(path, error), { cause: error });
  }
}

/** SQLite gives its log file the mode of the database, so this covers both. */
function createPrivately(path: string): void {
  try {
    // Only a new file is opened here: closing any handle on a file drops this process's locks on it.
    closeSync(openSync(path, "wx", 0o600));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
}

function explain(path: string, error: unknown): string {
  if (resultCodeOf(error) === SQLITE_BUSY) {
    return `Another Homeward process is using ${path}. Stop it, or choose another folder with --home.`;
  }
  if (storageFaultOf(error)?.isDamage) {
    return `${path} is damaged (${describeError(error)}) and was left as it is. Restore it from a backup, or move it away to start afresh.`;
  }
  return `Cannot open ${path}: ${describeError(error)}. Check that it and its folder are writable and that the disk has room.`;
}
