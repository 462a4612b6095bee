import { DatabaseSync } from "node:sqlite";
import type { Connection } from "@homeward/base";

/** A database in memory whose commits can be made to fail, and which outlives a crashed daemon. */
export function createTestDisk() {
  const database = new DatabaseSync(":memory:");
  let life = 0;
  const disk = {
    database,
    /** Commits that wrote something. */
    commits: 0,
    /** Which commits fail, by their number. */
    fails: (_commit: number) => false,
    fill: () => {
      disk.fails = () => true;
    },
    heal: () => {
      disk.fails = () => false;
    },
    count: (table: string) => database.prepare(`SELECT count(*) AS n FROM ${table}`).get()?.n,
    connect,
  };
  const totalChanges = () => database.prepare("SELECT total_changes() AS n").get()?.n;

  /** A new connection cuts off the last, as the death of its process would. */
  function connect(): Connection {
    const own = ++life;
    let changesBefore: unknown;
    return {
      get isTransaction() {
        return database.isTransaction;
      },
      prepare: (sql) => database.prepare(sql),
      exec(sql) {
        if (own !== life) throw new Error("This process is dead.");
        if (sql === "BEGIN IMMEDIATE") changesBefore = totalChanges();
        if (sql === "COMMIT" && totalChanges() !== changesBefore && disk.fails(++disk.commits)) {
          throw Object.assign(new Error("database or disk is full"), { code: "ERR_SQLITE_ERROR" });
        }
        database.exec(sql);
      },
    };
  }

  return disk;
}
