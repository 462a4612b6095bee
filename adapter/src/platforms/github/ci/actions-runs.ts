import { z } from "zod";
import { type Answer, isOutOfReach, success } from "../../../pulls/forge/answer.ts";
import type { Checks, Subject } from "../../../pulls/forge/observation.ts";
import { timeShape } from "../../../pulls/forge/time.ts";
import type { Http } from "../api/http.ts";
import { getAll } from "../api/pages.ts";
import {
  defineCommitQuery,
  lowerCaseShape,
  type Side,
  STATUS_FIELDS,
  statusShape,
} from "./commit-query.ts";
import { readTimeLimits, TIMED_OUT } from "./time-limits.ts";
import { hasFailed, isSuperseded, judge, type Result, withItsRun } from "./verdict.ts";

const HIDDEN_CHECK = "A check that this token may not read";

const countsShape = z
  .object({
    checkRunCountsByState: z.array(z.object({ state: lowerCaseShape, count: z.number() })),
  })
  .transform(({ checkRunCountsByState }) => checkRunCountsByState);

const readState = defineCommitQuery({
  name: "Rollup",
  fields: `
    statusCheckRollup { state } status { contexts { ${STATUS_FIELDS} } }
    counts: statusCheckRollup { contexts { checkRunCountsByState { state count } } }`,
  shape: z.object({
    oid: z.string(),
    statusCheckRollup: z.object({ state: lowerCaseShape }).nullable(),
    status: z.object({ contexts: z.array(statusShape) }).nullish(),
    counts: z.object({ contexts: countsShape }).optional().catch(undefined),
  }),
});

const runShape = z
  .object({
    id: z.number(),
    name: z.string().nullish(),
    workflow_id: z.number(),
    event: z.string(),
    run_number: z.number(),
    path: z.string(),
    head_sha: z.string(),
    status: z.string(),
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
  status: z.string(),
  started_at: timeShape.nullish(),
  completed_at: timeShape.nullish(),
});

type Job = z.infer<typeof jobShape>;

const jobsShape = z.object({ jobs: z.array(jobShape) }).transform((page) => page.jobs);

export function runsPath(repository: string, commit: string): string {
  return `/repos/${repository}/actions/runs?head_sha=${commit}&per_page=100`;
}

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
  const { oid, statusCheckRollup, status, counts } = commit.value;

  const listed = await getAll(http, runsPath(repository, oid), runsShape);
  if (!listed.ok && !isOutOfReach(listed)) return listed;
  const runs = listed.ok ? listed.value : [];

  const results = [...(status?.contexts ?? [])];
  const everyJob: Job[] = [];
  for (const run of runs) {
    const path = `/repos/${repository}/actions/runs/${run.id}/jobs?per_page=100`;
    const jobs = run.conclusion === "success" ? undefined : await getAll(http, path, jobsShape);
    if (jobs?.ok === false) return jobs;
    everyJob.push(...(jobs?.value ?? []));
    if (isSuperseded(run, runs)) continue;
    const ofRun = await resultsOf(http, repository, run, jobs?.value);
    if (!ofRun.ok) return ofRun;
    results.push(...ofRun.value);
  }
  // A 404 was taken for no runs or no workflow file, but a repository that goes out of reach gives one too.
  const isInDoubt = listed.ok
    ? results.some(({ conclusion }) => conclusion === "cancelled")
    : listed.cause === "missing";
  const again = isInDoubt ? await readState(http, nodeId, side) : commit;
  if (!again.ok) return again;
  if (counts) return success(judge(oid, [...results, ...hiddenChecks(counts.contexts, everyJob)]));

  const explainsRed = everyJob.some(
    ({ conclusion }) => conclusion === "cancelled" || hasFailed(conclusion),
  );
  return success(withRollup(judge(oid, results), statusCheckRollup?.state, explainsRed));
}

/** The last resort: the rollup's state and the commit statuses, in one small query. */
export async function readRollup(http: Http, { nodeId }: Subject): Promise<Answer<Checks>> {
  const commit = await readState(http, nodeId, "head");
  if (!commit.ok) return commit;
  const { oid, statusCheckRollup, status } = commit.value;
  return success(withRollup(judge(oid, status?.contexts ?? []), statusCheckRollup?.state, false));
}

/** A run that has passed comes without its jobs. */
async function resultsOf(
  http: Http,
  repository: string,
  run: Run,
  jobs: Job[] | undefined,
): Promise<Answer<Result[]>> {
  const workflow = run.name ?? "A workflow";
  const whole: Result = {
    kind: "workflow_not_started",
    name: workflow,
    workflow,
    conclusion: run.conclusion ?? undefined,
    url: run.html_url,
    databaseId: undefined,
    runId: String(run.id),
  };
  if (jobs === undefined) return success([whole]);

  const cancelled = jobs.filter(({ conclusion }) => conclusion === "cancelled");
  const file = `/repos/${repository}/contents/${run.path.split("@")[0]}?ref=${run.head_sha}`;
  const isLimit = cancelled.length > 0 ? await readTimeLimits(http, file) : undefined;
  if (isLimit?.ok === false) return isLimit;
  const timedOut = cancelled.filter((job) =>
    isLimit?.value((job.completed_at ?? 0) - (job.started_at ?? 0)),
  );
  const results = jobs
    .filter(({ status }) => status !== "waiting")
    .map(
      (job): Result => ({
        ...{ ...whole, kind: "check_run", name: job.name },
        conclusion: job.conclusion ?? undefined,
        url: job.html_url ?? undefined,
        databaseId: String(job.id),
        endedAtMs: job.completed_at ?? undefined,
        ...(timedOut.includes(job) && TIMED_OUT),
      }),
    );
  return success(withItsRun(results, whole, run.status));
}

/** The rollup counts every check run by its state. Those that are no job of Actions are other apps'. */
function hiddenChecks(counts: z.infer<typeof countsShape>, jobs: Job[]): Result[] {
  return counts
    .filter(({ state }) => state !== "waiting")
    .filter(
      ({ state, count }) =>
        count > jobs.filter((job) => (job.conclusion ?? job.status) === state).length,
    )
    .map(({ state }) => ({
      kind: "check_run",
      name: HIDDEN_CHECK,
      workflow: undefined,
      conclusion: ["queued", "pending", "in_progress"].includes(state) ? undefined : state,
      url: undefined,
      databaseId: undefined,
    }));
}

/** The rollup also covers checks that we cannot see, but it is red after a superseded or cancelled job too. */
function withRollup(checks: Checks, state: string | undefined, explainsRed: boolean): Checks {
  if (checks.verdict === "failing" || state === undefined) return checks;
  if (hasFailed(state)) return explainsRed ? checks : { ...checks, verdict: "failing" };
  const green = state === "success" && checks.verdict !== "pending";
  return { ...checks, verdict: green ? "passing" : "pending" };
}
