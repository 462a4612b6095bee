import type { Clock, Connection } from "@homeward/base";
import type { Disk } from "./disk.ts";

/** What a killed process gets from anything that it touches while its code unwinds. */
export class Killed extends Error {
  constructor() {
    super("This process has been killed.");
  }
}

/**
 * One run of a process, from its start to its death. Its code cannot be stopped from outside, so
 * death cuts it off from the disk, the clock and the network, after which it can do nothing.
 */
export interface Life {
  clock: Clock;
  connection: Connection;
  isOver(): boolean;
  end(): void;
  /** Runs `work`, and rejects with `Killed` as soon as the life is over. */
  during<Result>(work: () => Promise<Result>): Promise<Result>;
  /** Wraps a callback so that it does nothing once the life is over. */
  guard(run: () => void): () => void;
}

/** Begins a life with `boot`. A process that cannot start ends, and the caller is told why. */
export async function startProcess(
  clock: Clock,
  disk: Disk,
  boot: (life: Life) => Promise<void>,
): Promise<void> {
  const life = beginLife(clock, disk);
  try {
    await life.during(() => boot(life));
  } catch (error) {
    life.end();
    throw error;
  }
}

function beginLife(clock: Clock, disk: Disk): Life {
  let isOver = false;
  const atEnd = new Set<() => void>();

  function end(): void {
    if (isOver) return;
    isOver = true;
    if (disk.database.isTransaction) disk.database.exec("ROLLBACK");
    for (const run of atEnd) run();
  }

  function guard(run: () => void): () => void {
    return () => {
      try {
        if (!isOver) run();
      } catch (error) {
        if (!isOver) throw error;
      }
    };
  }

  function after(delayMs: number, run: () => void): () => void {
    const cancelTimer = clock.after(delayMs, () => {
      atEnd.delete(cancelTimer);
      guard(run)();
    });
    atEnd.add(cancelTimer);
    return () => {
      atEnd.delete(cancelTimer);
      cancelTimer();
    };
  }

  function during<Result>(work: () => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      const abandon = (): void => reject(new Killed());
      if (isOver) return abandon();
      atEnd.add(abandon);
      work()
        .then(resolve, reject)
        .finally(() => atEnd.delete(abandon));
    });
  }

  const fate = { isOver: () => isOver, end };
  return {
    ...fate,
    during,
    guard,
    clock: { now: clock.now, after },
    connection: connect(disk, fate),
  };
}

function connect(disk: Disk, life: Pick<Life, "isOver" | "end">): Connection {
  function whileAlive<Value>(value: Value): Value {
    if (life.isOver()) throw new Killed();
    return value;
  }

  function commit(): void {
    const fate = disk.atCommit();
    if (fate === "fail") {
      throw Object.assign(new Error("database or disk is full"), {
        code: "ERR_SQLITE_ERROR",
        errcode: 13,
      });
    }
    if (fate !== "crash-before") disk.prepare("COMMIT").run();
    if (fate === "commit") return;
    life.end();
    throw new Killed();
  }

  return {
    exec(sql: string): void {
      whileAlive(disk);
      if (sql === "COMMIT") commit();
      else if (sql === "BEGIN IMMEDIATE") disk.prepare(sql).run();
      else disk.database.exec(sql);
    },
    prepare(sql: string): ReturnType<Connection["prepare"]> {
      const statement = whileAlive(disk).prepare(sql);
      return {
        run: (...values: []) => whileAlive(statement).run(...values),
        get: (...values: []) => whileAlive(statement).get(...values),
        all: (...values: []) => whileAlive(statement).all(...values),
      };
    },
    get isTransaction(): boolean {
      return !life.isOver() && disk.database.isTransaction;
    },
  };
}
