import * as fc from "fast-check";
import type { Trial } from "../trial/trial.ts";

/** Tries `runs` generated values, and on a failure reports the smallest that still fails. */
export async function forGenerated<Value>(
  trial: Trial,
  values: fc.Arbitrary<Value>,
  runs: number,
  attempt: (value: Value) => Promise<void>,
): Promise<void> {
  let last: { error: unknown; entries: number } | undefined;
  const property = fc.property(values, (value) =>
    attempt(value).catch((error: unknown) => {
      last = { error, entries: trial.transcript.entries().length };
      throw error;
    }),
  );
  try {
    // Each failing value may wait out the whole time limit, so shrinking needs a limit of its own.
    const plugins = [
      fc.interruptAfterTimeLimit(trial.target.timeoutMs * 3, { failOnInterrupt: true }),
    ];
    await fc.assert(property, { seed: trial.seed, numRuns: runs, plugins });
  } catch (report) {
    if (!last) throw report;
    // Shrinking ends on values that pass, which would only confuse the report.
    trial.transcript.entries().length = last.entries;
    throw last.error;
  }
}
