import { type Clock, type Database, describeError, type Log } from "@homeward/base";
import {
  MAX_UNWRITTEN_CHARACTERS,
  QUEUE_RETRY_MS,
  WRITE_BEHIND_CHARACTERS,
  WRITE_BEHIND_MS,
} from "../limits.ts";

/** Gathers the writes that nobody was promised, such as an agent's output, into few commits. */
export interface WriteBehind {
  add(sizeCharacters: number, write: () => void): void;
  /** Commits what has gathered, if it can. It tries again by itself if not. */
  flush(): void;
  /** Commits what has gathered and then `work`, as one transaction, so that order is kept. */
  commit<Result>(work: () => Result): Result;
  stop(): void;
}

/** What a row costs besides its text, so that a flood of tiny writes is bounded too. */
const OVERHEAD_CHARACTERS = 200;

export function createWriteBehind(database: Database, clock: Clock, log: Log): WriteBehind {
  let writes: (() => void)[] = [];
  let gatheredCharacters = 0;
  let failing = false;
  let cancelTimer: (() => void) | undefined;

  function commit<Result>(work: () => Result): Result {
    const result = database.transaction(() => {
      for (const write of writes) write();
      return work();
    });
    writes = [];
    gatheredCharacters = 0;
    failing = false;
    cancelTimer?.();
    return result;
  }

  function flush(): void {
    if (writes.length === 0) return;
    try {
      commit(() => {});
    } catch (error) {
      if (!failing) log.error({ cause: describeError(error) }, "Agents' output cannot be stored");
      failing = true;
      flushAfter(QUEUE_RETRY_MS);
    }
  }

  function flushAfter(delayMs: number): void {
    cancelTimer?.();
    cancelTimer = clock.after(delayMs, flush);
  }

  function add(sizeCharacters: number, write: () => void): void {
    if (gatheredCharacters > MAX_UNWRITTEN_CHARACTERS) return;
    writes.push(write);
    gatheredCharacters += sizeCharacters + OVERHEAD_CHARACTERS;
    if (failing) return;
    if (gatheredCharacters >= WRITE_BEHIND_CHARACTERS) flush();
    else if (writes.length === 1) flushAfter(WRITE_BEHIND_MS);
  }

  function stop(): void {
    flush();
    cancelTimer?.();
  }

  return { add, flush, commit, stop };
}
