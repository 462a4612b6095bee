import * as fc from "fast-check";
import type { CaseContext } from "../harness/case.ts";

/** Tries `runs` generated values, and on a failure reports the smallest that still fails. */
export async function forGenerated<Value>(
  context: CaseContext,
  values: fc.Arbitrary<Value>,
  runs: number,
  attempt: (value: Value) => Promise<void>,
): Promise<void> {
  let last: { error: unknown; entries: number } | undefined;
  const property = fc.property(values, (value) =>
    attempt(value).catch((error: unknown) => {
      last = { error, entries: context.transcript.entries().length };
      throw error;
    }),
  );
  try {
    // Each failing value may wait out the whole time limit, so shrinking needs a limit of its own.
    const plugins = [
      fc.interruptAfterTimeLimit(context.target.timeoutMs * 3, { failOnInterrupt: true }),
    ];
    await fc.assert(property, { seed: context.seed, numRuns: runs, plugins });
  } catch (report) {
    if (!last) throw report;
    // Shrinking ends on values that pass, which would only confuse the report.
    context.transcript.entries().length = last.entries;
    throw last.error;
  }
}
