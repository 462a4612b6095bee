import { DatabaseSync, type SQLOutputValue, type StatementSync } from "node:sqlite";
import type { Connection } from "@homeward/base";

type Statement = ReturnType<Connection["prepare"]>;

/** `fail` is a full disk: the commit throws, and the process lives on. */
export type CommitFate = "commit" | "fail" | "crash-before" | "crash-after";

/** A database in memory that outlives the processes which use it. */
export interface Disk {
  database: DatabaseSync;
  prepare(sql: string): Statement;
  exec(sql: string): void;
  /** A repeated query is then answered from memory until the next write. Set it only if nothing writes to `database` directly. */
  remembersReads: boolean;
  /** Asked at every commit. Replace it to inject faults. */
  atCommit(): CommitFate;
  /** Empties it for a later world, which is spared the migrations and the compiling of statements. */
  recycle(): void;
}

/** Runs a statement, or returns what it gave for these values before. */
type Memory = (how: keyof Statement, values: unknown[], run: () => unknown) => unknown;

type Owner = "adapter" | "daemon";

const spare: Record<Owner, Disk[]> = { adapter: [], daemon: [] };

export function takeDisk(owner: Owner): Disk {
  const disk = spare[owner].pop() ?? createDisk(owner);
  disk.atCommit = () => "commit";
  disk.remembersReads = false;
  return disk;
}

function createDisk(owner: Owner): Disk {
  const database = new DatabaseSync(":memory:");
  const statements = new Map<string, Statement>();

  const reads = new Map<string, unknown>();

  function memoryFor(sql: string): Memory {
    const id = statements.size;
    if (/^\s*SELECT\b/.test(sql) && !/\b(changes|last_insert_rowid|random)\(|pragma_/i.test(sql)) {
      return (how, values, read) => {
        if (!disk.remembersReads) return read();
        const key = `${id} ${how} ${JSON.stringify(values)}`;
        if (!reads.has(key)) reads.set(key, read());
        return reads.get(key);
      };
    }
    const mayWrite = !["BEGIN IMMEDIATE", "COMMIT"].includes(sql);
    return (_how, _values, run) => {
      if (mayWrite) reads.clear();
      return run();
    };
  }

  function exec(sql: string): void {
    reads.clear();
    database.exec(sql);
  }

  function prepare(sql: string): Statement {
    const statement = statements.get(sql) ?? withQuickRows(database.prepare(sql), memoryFor(sql));
    statements.set(sql, statement);
    return statement;
  }

  /** A table refers only to older ones. A pragma that defers the foreign keys would void each compiled statement. */
  function recycle(): void {
    const tables = prepare(
      "SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY rowid DESC",
    );
    database.exec("BEGIN");
    for (const { name } of tables.all()) prepare(`DELETE FROM ${name}`).run();
    database.exec("COMMIT");
    spare[owner].push(disk);
  }

  const disk: Disk = {
    database,
    prepare,
    exec,
    recycle,
    remembersReads: false,
    atCommit: () => "commit",
  };
  return disk;
}

/** Node names the columns anew for each row, which costs more than the query. */
function withQuickRows(statement: StatementSync, memory: Memory): Statement {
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
    run: (...values: []) =>
      memory("run", values, () => statement.run(...values)) as ReturnType<Statement["run"]>,
    all: (...values: []) =>
      (memory("all", values, () => statement.all(...values)) as unknown[]).map(named),
    get(...values: []) {
      const found = memory("get", values, () => statement.get(...values));
      return found === undefined ? undefined : named(found);
    },
  };
}
