import { DatabaseSync, type StatementSync } from "node:sqlite";

/** `fail` is a full disk: the commit throws, and the process lives on. */
export type CommitFate = "commit" | "fail" | "crash-before" | "crash-after";

/** A database in memory that outlives the processes which use it. */
export interface Disk {
  database: DatabaseSync;
  prepare(sql: string): StatementSync;
  /** Asked at every commit. Replace it to inject faults. */
  atCommit(): CommitFate;
  /** Empties it for a later world, which is spared the migrations and the compiling of statements. */
  recycle(): void;
}

type Owner = "adapter" | "daemon";

const spare: Record<Owner, Disk[]> = { adapter: [], daemon: [] };

export function takeDisk(owner: Owner): Disk {
  const disk = spare[owner].pop() ?? createDisk(owner);
  disk.atCommit = () => "commit";
  return disk;
}

function createDisk(owner: Owner): Disk {
  const database = new DatabaseSync(":memory:");
  const statements = new Map<string, StatementSync>();

  function prepare(sql: string): StatementSync {
    const statement = statements.get(sql) ?? database.prepare(sql);
    statements.set(sql, statement);
    return statement;
  }

  function recycle(): void {
    database.exec("BEGIN; PRAGMA defer_foreign_keys = ON");
    for (const { name } of prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").all()) {
      prepare(`DELETE FROM ${name}`).run();
    }
    database.exec("COMMIT");
    spare[owner].push(disk);
  }

  const disk: Disk = { database, prepare, recycle, atCommit: () => "commit" };
  return disk;
}
