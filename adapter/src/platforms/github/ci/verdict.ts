import type { Checks, FailedCheck } from "../../../pulls/forge/observation.ts";

/** One check, status or workflow run that counts towards a commit's verdict. */
export type Result = Omit<FailedCheck, "conclusion"> & {
  /** In lower case. Undefined until it ends. */
  conclusion: string | undefined;
};

interface WorkflowRun {
  workflowId: string;
  event: string;
  runNumber: number;
}

const FAILED = new Set(["failure", "error", "timed_out", "action_required", "startup_failure"]);

/** A cancelled or stale check is in neither set: it is no failure, and CI is not green either. */
const PASSED = new Set(["success", "neutral", "skipped"]);

export function hasFailed(conclusion: string | null | undefined): boolean {
  return FAILED.has(conclusion ?? "");
}

/** GitHub goes on listing the failures of a run after a newer one has taken its place. */
export function isSuperseded(run: WorkflowRun, runs: readonly WorkflowRun[]): boolean {
  return runs.some(
    ({ workflowId, event, runNumber }) =>
      workflowId === run.workflowId && event === run.event && runNumber > run.runNumber,
  );
}

/**
 * A run says two things that its jobs do not: that it failed though none of them did, and that more
 * are to come. One that only awaits a person's approval says nothing, for that may never be given.
 */
export function withItsRun(jobs: Result[], run: Result, status: string): Result[] {
  const { conclusion } = run;
  if (conclusion === undefined) return status === "waiting" ? jobs : [...jobs, run];
  if (!hasFailed(conclusion) || conclusion === "action_required") return jobs;
  if (jobs.length === 0) return [{ ...run, conclusion: "startup_failure", runId: undefined }];
  if (jobs.some((job) => hasFailed(job.conclusion))) return jobs;
  const unpassed = jobs.filter((job) => !PASSED.has(job.conclusion ?? ""));
  if (unpassed.length === 0) return [...jobs, { ...run, kind: "check_run" }];
  const reason = "It did not finish, and its run failed.";
  return jobs.map((job) => (unpassed.includes(job) ? { ...job, conclusion, reason } : job));
}

export function judge(head: string, results: readonly Result[]): Checks {
  const failed = results.filter((result): result is FailedCheck => hasFailed(result.conclusion));
  const running = results.filter(({ conclusion = "pending" }) => conclusion === "pending");
  const unfinished = [...new Set(running.map(({ runId, name }) => runId ?? name))];
  const allPassed = results.every(({ conclusion }) => PASSED.has(conclusion ?? ""));
  const verdict = failed.length > 0 ? "failing" : allPassed ? "passing" : "pending";
  return { head, verdict: results.length === 0 ? "none" : verdict, failed, unfinished };
}
