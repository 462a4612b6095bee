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

/** For a run without jobs. `action_required` is not among these: that run awaits approval. */
export function couldNotStart(conclusion: string | null | undefined): boolean {
  return conclusion === "failure" || conclusion === "startup_failure";
}

/** GitHub goes on listing the failures of a run after a newer one has taken its place. */
export function isSuperseded(run: WorkflowRun, runs: readonly WorkflowRun[]): boolean {
  return runs.some(
    ({ workflowId, event, runNumber }) =>
      workflowId === run.workflowId && event === run.event && runNumber > run.runNumber,
  );
}

export function judge(head: string, results: readonly Result[]): Checks {
  const failed = results.filter((result): result is FailedCheck => hasFailed(result.conclusion));
  if (failed.length > 0) return { head, verdict: "failing", failed };
  if (results.length === 0) return { head, verdict: "none", failed };
  const allPassed = results.every(({ conclusion }) => PASSED.has(conclusion ?? ""));
  return { head, verdict: allPassed ? "passing" : "pending", failed };
}
