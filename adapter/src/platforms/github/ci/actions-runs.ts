import { z } from "zod";
import { type Answer, isOutOfReach, success } from "../../../pulls/forge/answer.ts";
import type { Checks, Subject } from "../../../pulls/forge/observation.ts";
import type { Http } from "../api/http.ts";
import { getAll } from "../api/pages.ts";
import {
  defineCommitQuery,
  lowerCaseShape,
  type Side,
  STATUS_FIELDS,
  statusShape,
} from "./commit-query.ts";
import { couldNotStart, hasFailed, isSuperseded, judge, type Result } from "./verdict.ts";

const readState = defineCommitQuery({
  name: "Rollup",
  fields: `statusCheckRollup { state } status { contexts { ${STATUS_FIELDS} } }`,
  shape: z.object({
    oid: z.string(),
    statusCheckRollup: z.object({ state: lowerCaseShape }).nullable(),
    status: z.object({ contexts: z.array(statusShape) }).nullish(),
  }),
});

const runShape = z
  .object({
    id: z.number(),
    name: z.string().nullish(),
    workflow_id: z.number(),
    event: z.string(),
    run_number: z.number(),
    conclusion: z.string().nullable(),
    html_url: z.string(),
  })
  .transform((run) => ({ ...run, workflowId: String(run.workflow_id), runNumber: run.run_number }));

type Run = z.infer<typeof runShape>;

const runsShape = z
  .object({ workflow_runs: z.array(runShape) })
  .transform((page) => page.workflow_runs);

const jobShape = z.object({
  id: z.number(),
  name: z.string(),
  conclusion: z.string().nullable(),
  html_url: z.string().nullable(),
});

const jobsShape = z.object({ jobs: z.array(jobShape) }).transform((page) => page.jobs);

/**
 * CI without check runs, which fine-grained tokens may not read. They can still read the rollup's
 * state, commit statuses and, with the Actions permission, workflow runs and their jobs.
 */
export async function readActionsRuns(
  http: Http,
  { nodeId, repository }: Subject,
  side: Side,
): Promise<Answer<Checks>> {
  const commit = await readState(http, nodeId, side);
  if (!commit.ok) return commit;
  const { oid, statusCheckRollup, status } = commit.value;

  const path = `/repos/${repository}/actions/runs?head_sha=${oid}&per_page=100`;
  const listed = await getAll(http, path, runsShape);
  if (!listed.ok && !isOutOfReach(listed)) return listed;
  const runs = listed.ok ? listed.value : [];

  const results = [...(status?.contexts ?? [])];
  for (const run of runs.filter((each) => !isSuperseded(each, runs))) {
    const jobs = await readJobs(http, repository, run);
    if (!jobs.ok) return jobs;
    results.push(...jobs.value);
  }

  const checks = judge(oid, results);
  const hasStaleFailure = runs.some(
    (run) => isSuperseded(run, runs) && run.conclusion !== "success",
  );
  return success(withRollup(checks, statusCheckRollup?.state, hasStaleFailure));
}

/** The last resort: the rollup's state and the commit statuses, in one small query. */
export async function readRollup(http: Http, { nodeId }: Subject): Promise<Answer<Checks>> {
  const commit = await readState(http, nodeId, "head");
  if (!commit.ok) return commit;
  const { oid, statusCheckRollup, status } = commit.value;
  return success(withRollup(judge(oid, status?.contexts ?? []), statusCheckRollup?.state, false));
}

async function readJobs(http: Http, repository: string, run: Run): Promise<Answer<Result[]>> {
  const workflow = run.name ?? "A workflow";
  const wholeRun: Result = {
    kind: "workflow_not_started",
    name: workflow,
    workflow,
    conclusion: run.conclusion === "action_required" ? undefined : (run.conclusion ?? undefined),
    url: run.html_url,
    databaseId: undefined,
  };
  if (run.conclusion !== null && !hasFailed(run.conclusion)) return success([wholeRun]);

  const path = `/repos/${repository}/actions/runs/${run.id}/jobs?per_page=100`;
  const jobs = await getAll(http, path, jobsShape);
  if (!jobs.ok) return jobs;
  const results = jobs.value.map(
    (job): Result => ({
      kind: "check_run",
      name: job.name,
      workflow,
      conclusion: job.conclusion ?? undefined,
      url: job.html_url ?? undefined,
      databaseId: String(job.id),
    }),
  );
  const notStarted = results.length === 0 && couldNotStart(run.conclusion);
  const unfinished = wholeRun.conclusion === undefined;
  return success(notStarted || unfinished ? [...results, wholeRun] : results);
}

/** The rollup also covers checks that we cannot see, but it stays red after a superseded run. */
function withRollup(checks: Checks, state: string | undefined, hasStaleFailure: boolean): Checks {
  if (checks.verdict === "failing" || state === undefined) return checks;
  if (hasFailed(state)) return hasStaleFailure ? checks : { ...checks, verdict: "failing" };
  const green = state === "success" && checks.verdict !== "pending";
  return { ...checks, verdict: green ? "passing" : "pending" };
}
