import { describeError, type Log } from "@homeward/base";

/** Runs each piece of work after the one before it has ended. */
export type OneAtATime = <Result>(work: () => Promise<Result>) => Promise<Result>;

export function oneAtATime(): OneAtATime {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = last.then(work);
    last = result.catch(() => {});
    return result;
  };
}

/**
 * Callers share a run of `work`, but never one that began before they asked: a snapshot must show
 * all that happened before its request.
 */
export function sharingRuns<Result>(work: () => Promise<Result>): () => Promise<Result> {
  const enqueue = oneAtATime();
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
