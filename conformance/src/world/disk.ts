import { DatabaseSync, type StatementSync } from "node:sqlite";

/** `fail` is a full disk: the commit throws, and the process lives on. */
export type CommitFate = "commit" | "fail" | "crash-before" | "crash-after";

/** A database in memory that outlives the processes which use it. */
export interface Disk {
  database: DatabaseSync;
  prepare(sql: string): StatementSync;
  /** Asked at every commit. Replace it to inject faults. */
  atCommit(): CommitFate;
}

export function createDisk(): Disk {
  const database = new DatabaseSync(":memory:");
  const statements = new Map<string, StatementSync>();
  return {
    database,
    prepare(sql: string): StatementSync {
      const statement = statements.get(sql) ?? database.prepare(sql);
      statements.set(sql, statement);
      return statement;
    },
    atCommit: () => "commit",
  };
}
