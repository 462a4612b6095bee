import type { CheckRun, CheckSuite, Commit, Conclusion, Status } from "./model.ts";

export type CiVerdict = "failing" | "pending" | "passing" | "none";

const FAILED: ReadonlySet<string | undefined> = new Set([
  "failure",
  "error",
  "timed_out",
  "action_required",
  "startup_failure",
]);

/** The rollup lists superseded runs too, and knows nothing of a workflow that never started. */
export function rollupContexts(commit: Commit): (CheckRun | Status)[] {
  return [...commit.suites.flatMap((suite) => suite.checkRuns), ...commit.statuses.values()];
}

function resultOf(context: CheckRun | Status): string {
  return context.type === "CheckRun" ? (context.conclusion ?? "pending") : context.state;
}

export function rollupState(commit: Commit): "FAILURE" | "PENDING" | "SUCCESS" {
  const results = rollupContexts(commit).map(resultOf);
  if (results.some((result) => FAILED.has(result) || result === "cancelled")) return "FAILURE";
  return results.includes("pending") ? "PENDING" : "SUCCESS";
}

/** Absent while the suite runs. */
export function suiteConclusion(suite: CheckSuite): Conclusion | undefined {
  if (suite.neverStarted) return "startup_failure";
  const conclusions = suite.checkRuns.map((run) => run.conclusion);
  if (conclusions.length === 0 || conclusions.includes(undefined)) return undefined;
  if (conclusions.some((conclusion) => FAILED.has(conclusion))) return "failure";
  return conclusions.includes("cancelled") ? "cancelled" : "success";
}

export function suiteStatus(suite: CheckSuite): "queued" | "in_progress" | "completed" {
  if (suiteConclusion(suite) !== undefined) return "completed";
  return suite.checkRuns.length === 0 ? "queued" : "in_progress";
}

function isSuperseded({ run, commit }: CheckSuite): boolean {
  return commit.suites.some(
    ({ run: other }) =>
      run !== undefined &&
      other?.workflow === run.workflow &&
      other.event === run.event &&
      other.runNumber > run.runNumber,
  );
}

/** What a person reading the checks would conclude. No answer of GitHub's says it outright. */
export function ciVerdict(commit: Commit): CiVerdict {
  const results = commit.suites
    .filter((suite) => !isSuperseded(suite))
    .flatMap((suite) =>
      suite.checkRuns.length > 0
        ? suite.checkRuns.map(resultOf)
        : [suiteConclusion(suite) ?? "pending"],
    )
    .concat([...commit.statuses.values()].map(resultOf));
  if (results.some((result) => FAILED.has(result))) return "failing";
  if (results.includes("pending")) return "pending";
  return results.length === 0 ? "none" : "passing";
}
