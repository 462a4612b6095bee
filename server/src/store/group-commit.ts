import type { Database } from "@homeward/base";
import { MAX_COMMIT_GROUP } from "../limits.ts";
import { storageRefusal } from "../refusal.ts";

/**
 * Runs `work` in the next shared transaction, and resolves once that is committed. A throw fails
 * the whole group, so `work` returns its refusals.
 */
export type GroupCommit = <Result>(work: () => Result) => Promise<Result>;

interface Member {
  /** Does the work, and returns what announces its result. */
  run(): () => void;
  reject(error: unknown): void;
}

/**
 * A sync to disk costs about the same for one row as for a hundred. A group closes at the first pass
 * of the event loop that brings nobody new, so it grows with the load and no timer delays a lone caller.
 */
export function createGroupCommit(
  database: Database,
  defer: (work: () => void) => void,
): GroupCommit {
  let waiting: Member[] = [];

  function commitOnceQuiet(sizeBefore: number): void {
    const size = waiting.length;
    if (size > sizeBefore && size < MAX_COMMIT_GROUP) defer(() => commitOnceQuiet(size));
    else commit();
  }

  function commit(): void {
    const group = waiting;
    waiting = [];
    try {
      const announcements = database.transaction(() => group.map((member) => member.run()));
      for (const announce of announcements) announce();
    } catch (error) {
      const refusal = storageRefusal(error);
      for (const member of group) member.reject(refusal);
    }
  }

  return (work) =>
    new Promise((resolve, reject) => {
      function run(): () => void {
        const result = work();
        return () => resolve(result);
      }
      waiting.push({ run, reject });
      if (waiting.length === 1) defer(() => commitOnceQuiet(0));
    });
}
