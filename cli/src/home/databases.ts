import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type Connection, describeError } from "@homeward/base";
import type { Home } from "./home-folder.ts";

/** Open databases, by their paths. */
export type Databases = Record<string, Connection>;

/**
 * Copies them into a new folder in the home folder, and returns that. It never yields, so the copies
 * are of one moment, as a crash would leave them.
 */
export function copyDatabases(home: Home, databases: Databases): string {
  const folder = mkdtempSync(join(home.folder, "backup-"));
  try {
    for (const [path, connection] of Object.entries(databases)) {
      const copy = join(folder, basename(path));
      writeFileSync(copy, "", { mode: 0o600 });
      connection.prepare("VACUUM INTO ?").run(copy);
    }
    return folder;
  } catch (error) {
    rmSync(folder, { recursive: true, force: true });
    throw new Error(
      `The databases could not be copied into ${home.folder}: ${describeError(error)}.`,
    );
  }
}

/** Comes before `daemon.db` is opened, which would make it. Returns a notice, if one is due. */
export function noteMissingSessions(home: Home, adapter: Connection): string[] {
  if (existsSync(home.daemonDatabase) || !isUsed(adapter)) return [];
  return [
    `${home.daemonDatabase} was missing, though adapter.db has been used, so no earlier session is known. ` +
      "Unless you meant that, run homeward stop and restore a backup.",
  ];
}

/** SQLite takes an empty file for a new database, and every watch would end for want of a session. */
export function refuseEmptied(home: Home, daemon: Connection, adapter: Connection): void {
  if (isMigrated(daemon) || !isUsed(adapter)) return;
  throw new Error(
    `${home.daemonDatabase} is damaged: it is empty, though adapter.db has been used. ` +
      "Restore a backup, or delete it to start with no sessions.",
  );
}

function isMigrated(connection: Connection): boolean {
  return connection.prepare("PRAGMA user_version").get()?.user_version !== 0;
}

/** It has had to do with a session. */
function isUsed(adapter: Connection): boolean {
  const sql = ["watches", "deliveries", "threads"].map((table) => `SELECT 1 FROM ${table}`);
  return isMigrated(adapter) && adapter.prepare(sql.join(" UNION ALL ")).get() !== undefined;
}
