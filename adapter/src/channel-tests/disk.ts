import { DatabaseSync } from "node:sqlite";
import type { Connection } from "@homeward/base";

const STORES_A_MESSAGE = /^INSERT INTO messages/;

/** A database in memory that outlasts the processes which open it, and that can fail them. */
export interface Disk {
  /** A process's connection. Once `isDead` holds, nothing more reaches the disk through it. */
  connect(isDead: () => boolean): Connection;
  /** While it is set, no message can be stored. */
  isFull: boolean;
  writes: { stored: number; refused: number };
  close(): void;
}

export function createDisk(): Disk {
  const database = new DatabaseSync(":memory:");

  function connect(isDead: () => boolean): Connection {
    function check(sql: string): void {
      if (sql !== "ROLLBACK" && isDead()) throw new Error("This process was killed.");
      if (!STORES_A_MESSAGE.test(sql)) return;
      disk.writes[disk.isFull ? "refused" : "stored"] += 1;
      if (disk.isFull) throw new Error("The disk is full.");
    }

    return {
      exec(sql: string): void {
        check(sql);
        database.exec(sql);
      },
      prepare: (sql) =>
        new Proxy(database.prepare(sql), {
          get(statement, method: "run" | "get" | "all"): unknown {
            check(sql);
            return statement[method].bind(statement);
          },
        }),
      get isTransaction(): boolean {
        return database.isTransaction;
      },
    };
  }

  const writes = { stored: 0, refused: 0 };
  const disk: Disk = { connect, isFull: false, writes, close: () => database.close() };
  return disk;
}
