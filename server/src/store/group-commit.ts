import type { Database } from "@homeward/base";
import { storageRefusal } from "./storage-refusal.ts";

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
 * A sync to disk costs the same for one row as for a hundred. A group is whatever arrived while the
 * last sync held the thread, so it grows with the load, and a lone caller waits for nobody.
 */
export function createGroupCommit(
  database: Database,
  defer: (work: () => void) => void,
): GroupCommit {
  let waiting: Member[] = [];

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
      if (waiting.length === 1) defer(commit);
    });
}
