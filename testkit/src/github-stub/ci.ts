import type { CheckRun, CheckSuite, Commit, Conclusion, Status } from "./model.ts";

export type CiVerdict = "failing" | "pending" | "passing" | "none";

const FAILED: ReadonlySet<string | undefined> = new Set([
  "failure",
  "error",
  "timed_out",
  "action_required",
  "startup_failure",
]);

/** What every workflow file here gives its jobs. */
export const TIME_LIMIT_MINUTES = 30;
export const TIME_LIMIT_MESSAGE = `The job has exceeded the maximum execution time of ${TIME_LIMIT_MINUTES}m0s`;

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
  if (suite.outcome) return suite.outcome === "running" ? undefined : suite.outcome;
  const conclusions = suite.checkRuns.map((run) => run.conclusion);
  if (conclusions.length === 0 || conclusions.includes(undefined)) return undefined;
  if (conclusions.some((conclusion) => FAILED.has(conclusion))) return "failure";
  return conclusions.includes("cancelled") ? "cancelled" : "success";
}

export function runStatus(run: CheckRun): "waiting" | "in_progress" | "completed" {
  if (run.conclusion !== undefined) return "completed";
  return run.awaitsApproval ? "waiting" : "in_progress";
}

export function suiteStatus(suite: CheckSuite): "queued" | ReturnType<typeof runStatus> {
  if (suiteConclusion(suite) !== undefined) return "completed";
  const statuses = suite.checkRuns.map(runStatus);
  if (statuses.includes("waiting") && !statuses.includes("in_progress")) return "waiting";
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

function trueResultOf(context: CheckRun | Status): string {
  const annotations = context.type === "CheckRun" ? context.annotations : [];
  const isTimedOut = annotations.some(({ message }) => message === TIME_LIMIT_MESSAGE);
  return isTimedOut ? "timed_out" : resultOf(context);
}

function resultsOf(suite: CheckSuite): string[] {
  if (suite.outcome === "action_required") return [];
  const jobs = suite.checkRuns.filter((run) => !run.awaitsApproval).map(trueResultOf);
  return suiteStatus(suite) === "waiting" ? jobs : [...jobs, suiteConclusion(suite) ?? "pending"];
}

/** The jobs and statuses that have failed, without those of superseded runs. */
export function failedNames(commit: Commit): string[] {
  const jobs = commit.suites
    .filter((suite) => !isSuperseded(suite))
    .flatMap((suite) => suite.checkRuns);
  return [...jobs, ...commit.statuses.values()]
    .filter((context) => FAILED.has(trueResultOf(context)))
    .map((context) => (context.type === "CheckRun" ? context.name : context.context));
}

/** What a person reading the checks would conclude. No answer of GitHub's says it outright. */
export function ciVerdict(commit: Commit): CiVerdict {
  const results = commit.suites
    .filter((suite) => !isSuperseded(suite))
    .flatMap(resultsOf)
    .concat([...commit.statuses.values()].map(resultOf));
  if (results.some((result) => FAILED.has(result))) return "failing";
  if (results.includes("pending")) return "pending";
  return results.length === 0 ? "none" : "passing";
}
