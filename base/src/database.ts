import type { SQLInputValue, StatementSync } from "node:sqlite";
import { type StorageFault, storageFaultOf } from "./storage-fault.ts";

/** Fewer free pages than this will soon be used again. */
const SHRINK_PAGES = 512;

/** The part of `node:sqlite` that we use. A simulation wraps it to crash at a commit. */
export interface Connection {
  exec(sql: string): void;
  prepare(sql: string): Pick<StatementSync, "run" | "get" | "all">;
  readonly isTransaction: boolean;
}

export interface Database {
  /** The first row, if any. `Row` is the caller's word for what its SQL selects. */
  get<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined;
  all<Row>(sql: string, ...values: SQLInputValue[]): Row[];
  /** Writes, in the open transaction or else in one of its own. */
  run(sql: string, ...values: SQLInputValue[]): { changes: number; lastRowId: number };
  /** Commits all of `work` or none of it. Inside another transaction it joins that one. */
  transaction<Result>(work: () => Result): Result;
  /** Damage that any statement has met, or else what failed the last write. */
  fault(): StorageFault | undefined;
  /** Gives a slice of its free pages back to the disk. True if there are more. */
  shrink(): boolean;
}

/**
 * Brings the schema up to date and returns the database. Migration N is `migrations[N - 1]`, and
 * the number of the last one applied is kept in SQLite's `user_version`.
 */
export function migrate(connection: Connection, migrations: readonly string[]): Database {
  const database = withTransactions(connection);
  const version = database.get<{ user_version: number }>("PRAGMA user_version")?.user_version ?? 0;
  if (version > migrations.length) {
    throw new Error(
      `This database has format ${version}, and this Homeward reads formats up to ` +
        `${migrations.length}. Upgrade Homeward; the database was not changed.`,
    );
  }
  migrations.slice(version).forEach((sql, index) => {
    database.transaction(() => {
      connection.exec(sql);
      connection.exec(`PRAGMA user_version = ${version + index + 1}`);
    });
  });
  return database;
}

function withTransactions(connection: Connection): Database {
  const statements = new Map<string, ReturnType<Connection["prepare"]>>();
  let fault: StorageFault | undefined;
  let hasWritten = false;

  function noting<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      if (!fault?.isDamage) fault = storageFaultOf(error) ?? fault;
      throw error;
    }
  }

  function statement(sql: string): ReturnType<Connection["prepare"]> {
    const prepared = statements.get(sql) ?? connection.prepare(sql);
    statements.set(sql, prepared);
    return prepared;
  }

  function transaction<Result>(work: () => Result): Result {
    return connection.isTransaction ? work() : noting(() => commit(work));
  }

  function commit<Result>(work: () => Result): Result {
    hasWritten = false;
    connection.exec("BEGIN IMMEDIATE");
    try {
      const result = work();
      connection.exec("COMMIT");
      if (hasWritten && !fault?.isDamage) fault = undefined;
      return result;
    } catch (error) {
      // After some faults, such as a full disk, SQLite has rolled back by itself.
      if (connection.isTransaction) connection.exec("ROLLBACK");
      throw error;
    }
  }

  function pragma(name: string): number {
    return Number(statement(`PRAGMA ${name}`).get()?.[name]);
  }

  function shrink(): boolean {
    const free = pragma("freelist_count");
    if (free < SHRINK_PAGES) return false;
    if (pragma("auto_vacuum") !== 0) connection.exec(`PRAGMA incremental_vacuum(${SHRINK_PAGES})`);
    // A file of release 0.1.0 must be written anew once, which is quickest when little is in it.
    else if (free * 2 > pragma("page_count"))
      connection.exec("PRAGMA auto_vacuum = INCREMENTAL; VACUUM");
    else return false;
    if (pragma("freelist_count") >= SHRINK_PAGES) return true;
    connection.exec("PRAGMA wal_checkpoint(TRUNCATE)");
    return false;
  }

  return {
    get: <Row>(sql: string, ...values: SQLInputValue[]) =>
      noting(() => statement(sql).get(...values)) as Row | undefined,
    all: <Row>(sql: string, ...values: SQLInputValue[]) =>
      noting(() => statement(sql).all(...values)) as Row[],
    run: (sql: string, ...values: SQLInputValue[]) =>
      transaction(() => {
        const { changes, lastInsertRowid } = statement(sql).run(...values);
        hasWritten ||= changes > 0;
        return { changes: Number(changes), lastRowId: Number(lastInsertRowid) };
      }),
    transaction,
    fault: () => fault,
    shrink: () => noting(shrink),
  };
}
