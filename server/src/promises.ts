import { describeError, type Log } from "@homeward/base";
import pLimit from "p-limit";

/**
 * Callers share a run of `work`, but never one that began before they asked: a snapshot must show
 * all that happened before its request.
 */
export function sharingRuns<Result>(work: () => Promise<Result>): () => Promise<Result> {
  const enqueue = pLimit(1);
  let next: Promise<Result> | undefined;
  return () => {
    next ??= enqueue(() => {
      next = undefined;
      return work();
    });
    return next;
  };
}

/** For work whose failure must not stop its caller. `work` starts at once, and this never rejects. */
export async function logFailure(log: Log, message: string, work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    log.error({ cause: describeError(error) }, message);
  }
}
