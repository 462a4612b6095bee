/** Returns a function that runs each piece of work after the one before it has ended. */
export function inTurn(): <Result>(work: () => Promise<Result>) => Promise<Result> {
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
  const enqueue = inTurn();
  let next: Promise<Result> | undefined;
  return () => {
    next ??= enqueue(() => {
      next = undefined;
      return work();
    });
    return next;
  };
}
