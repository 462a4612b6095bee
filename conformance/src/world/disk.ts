import { DatabaseSync, type SQLOutputValue, type StatementSync } from "node:sqlite";
import type { Connection } from "@homeward/base";

type Statement = ReturnType<Connection["prepare"]>;

/** `fail` is a full disk: the commit throws, and the process lives on. */
export type CommitFate = "commit" | "fail" | "crash-before" | "crash-after";

/** A database in memory that outlives the processes which use it. */
export interface Disk {
  database: DatabaseSync;
  /** Compiles each statement once, for all the processes and worlds that use the disk. */
  prepare(sql: string): Statement;
  /** Asked at every commit. Replace it to inject faults. */
  atCommit(): CommitFate;
  /** Empties it for a later world, which is spared the migrations and the compiling of statements. */
  recycle(): void;
}

type Owner = "adapter" | "daemon";

const spare: Record<Owner, Disk[]> = { adapter: [], daemon: [] };

/** An empty disk: one that an earlier world has left, or else a new one. */
export function takeDisk(owner: Owner): Disk {
  return spare[owner].pop() ?? createRecyclableDisk(owner);
}

function createRecyclableDisk(owner: Owner): Disk {
  const database = new DatabaseSync(":memory:");
  const statements = new Map<string, Statement>();

  function prepare(sql: string): Statement {
    const statement = statements.get(sql) ?? withQuickRows(database.prepare(sql));
    statements.set(sql, statement);
    return statement;
  }

  /** A table refers only to older ones. A pragma that defers the foreign keys would void each compiled statement. */
  function recycle(): void {
    const tables = "SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY rowid DESC";
    for (const { name } of prepare(tables).all()) prepare(`DELETE FROM ${name}`).run();
    spare[owner].push({ database, prepare, recycle, atCommit: () => "commit" });
  }

  return { database, prepare, recycle, atCommit: () => "commit" };
}

/** Node names the columns anew for each row, which costs more than the query. */
function withQuickRows(statement: StatementSync): Statement {
  const names = statement.columns().map(({ name }) => name);
  const blank = Object.fromEntries(names.map((name) => [name, null]));
  statement.setReturnArrays(true);

  function named(values: unknown): Record<string, SQLOutputValue> {
    const row: Record<string, SQLOutputValue> = { ...blank };
    for (let index = 0; index < names.length; index += 1)
      row[names[index] as string] = (values as SQLOutputValue[])[index] as SQLOutputValue;
    return row;
  }

  return {
    run: (...values: []) => statement.run(...values),
    all: (...values: []) => statement.all(...values).map(named),
    get(...values: []) {
      const found = statement.get(...values);
      return found && named(found);
    },
  };
}
