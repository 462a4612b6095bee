import type { Clock } from "@homeward/base";

/** The result of `work`, or nothing if it takes longer than `limitMs`. The work itself goes on. */
export function within<Result>(
  clock: Clock,
  limitMs: number,
  work: Promise<Result>,
): Promise<Result | undefined> {
  return new Promise((resolve, reject) => {
    const cancelDeadline = clock.after(limitMs, () => resolve(undefined));
    work.finally(cancelDeadline).then(resolve, reject);
  });
}
