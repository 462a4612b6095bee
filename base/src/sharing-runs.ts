/**
 * Callers share a run of `work`, but never one that began before they asked: a snapshot must show
 * all that happened before its request. Runs do not overlap, and a lone caller's begins at once.
 */
export function sharingRuns<Result>(work: () => Promise<Result>): () => Promise<Result> {
  let running: Promise<Result> | undefined;
  let next: Promise<Result> | undefined;

  function begin(): Promise<Result> {
    next = undefined;
    running = work().finally(() => {
      running = undefined;
    });
    return running;
  }

  return () => {
    next ??= running?.then(begin, begin);
    return next ?? begin();
  };
}
