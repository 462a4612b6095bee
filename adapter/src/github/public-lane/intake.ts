import { type Failure, failure, type Outcome, success } from "../api/answer.ts";
import { isSecondOver } from "../whole-seconds.ts";
import type { Thread } from "./notifications.ts";
import { type Taken, type ThreadTaker, takeThread } from "./take-thread.ts";

/** More is an outage, in which each further thread could cost a whole time-out. */
const MAX_FAILURES_IN_A_ROW = 5;

const SLOWED = failure("limited", "The rest of the quota is left to the user.");

interface Reading {
  viewer: string;
  sinceMs: number;
  askedAtMs: number;
}

interface Intake {
  /** Takes each thread that has changed. One that fails holds up no other, but fails the whole. */
  takeAll(threads: Thread[], reading: Reading): Promise<Outcome<Taken>>;
  /** Whether a thread waits in a repository that has been allowed since. */
  hasNewlyApproved(): boolean;
}

interface Seen {
  thread: Thread;
  taken: Taken;
}

export function createIntake(taker: ThreadTaker): Intake {
  // This only saves requests. After a restart, the inbox's keys drop what is read again.
  let seen = new Map<string, Seen>();

  function isNewlyApproved({ thread, taken }: Seen): boolean {
    return taken === "unapproved" && taker.approvals.isApproved(thread.repository);
  }

  function unchanged({ id, updatedAtMs }: Thread): Outcome<Taken> | undefined {
    const known = seen.get(id);
    const isSame = known?.thread.updatedAtMs === updatedAtMs && !isNewlyApproved(known);
    return isSame ? success(known.taken) : undefined;
  }

  async function takeAll(threads: Thread[], reading: Reading): Promise<Outcome<Taken>> {
    const next = new Map<string, Seen>();
    let failed: Failure | undefined;
    let failuresInARow = 0;
    let overall: Taken = "done";

    async function take(thread: Thread): Promise<Outcome<Taken>> {
      if (failed && failuresInARow >= MAX_FAILURES_IN_A_ROW) return failed;
      if (taker.api.isInReserve("graphql")) return SLOWED;
      const outcome = await takeThread(taker, thread, reading.viewer, reading.sinceMs);
      failuresInARow = outcome.ok ? 0 : failuresInARow + 1;
      return outcome;
    }

    for (const thread of threads) {
      const outcome = unchanged(thread) ?? (await take(thread));
      if (!outcome.ok) {
        failed = outcome;
        continue;
      }
      if (outcome.value === "unapproved") overall = outcome.value;
      if (isSecondOver(thread.updatedAtMs, reading.askedAtMs)) {
        next.set(thread.id, { thread, taken: outcome.value });
      }
    }
    seen = next;
    return failed ?? success(overall);
  }

  return { takeAll, hasNewlyApproved: () => seen.values().some(isNewlyApproved) };
}
