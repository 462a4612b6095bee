import { z } from "zod";
import { type Answer, failure, success } from "../../../pulls/forge/answer.ts";
import type { Checks } from "../../../pulls/forge/observation.ts";
import { timeShape } from "../../../pulls/forge/time.ts";
import type { Http } from "../api/http.ts";
import { MAX_PAGES, NEXT_PAGE, pageShape, TOO_MANY_PAGES } from "../api/pages.ts";
import {
  defineCommitQuery,
  lowerCaseShape,
  type Side,
  STATUS_FIELDS,
  statusShape,
} from "./commit-query.ts";
import { findTimedOut, TIMED_OUT } from "./time-limits.ts";
import { isSuperseded, judge, type Result, withItsRun } from "./verdict.ts";

/** `databaseId` is declared as 32 bits, which ids have outgrown. A job's link has its id too. */
const JOB_URL = /\/actions\/runs\/\d+\/job\/(\d+)/;
const RUN_URL = /\/actions\/runs\/(\d+)/;

const checkRunShape = z.object({
  id: z.string(),
  databaseId: z.number().nullish(),
  status: lowerCaseShape,
  completedAt: timeShape.nullable(),
  name: z.string(),
  conclusion: lowerCaseShape.nullable(),
  detailsUrl: z.string().nullable(),
  checkSuite: z.object({ id: z.string() }),
});

const suiteShape = z.object({
  id: z.string(),
  status: lowerCaseShape,
  conclusion: lowerCaseShape.nullable(),
  url: z.string(),
  app: z.object({ name: z.string() }).nullish(),
  workflowRun: z
    .object({
      runNumber: z.number(),
      event: z.string(),
      url: z.string(),
      workflow: z.object({ id: z.string(), name: z.string() }),
    })
    .transform((run) => ({ ...run, workflowId: run.workflow.id }))
    .nullable(),
});

type Suite = z.infer<typeof suiteShape>;
type CheckRun = z.infer<typeof checkRunShape>;
type Context = CheckRun | Result;

const readPage = defineCommitQuery({
  name: "Checks",
  parameters: "$contextsCursor: String, $suitesCursor: String",
  fields: `
    statusCheckRollup {
      contexts(first: 100, after: $contextsCursor) {
        ${NEXT_PAGE}
        nodes {
          ... on CheckRun { id databaseId name status conclusion completedAt detailsUrl checkSuite { id } }
          ... on StatusContext { ${STATUS_FIELDS} }
        }
      }
    }
    checkSuites(first: 100, after: $suitesCursor) {
      ${NEXT_PAGE}
      nodes {
        id status conclusion url app { name }
        workflowRun { runNumber event url workflow { id name } }
      }
    }`,
  shape: z.object({
    oid: z.string(),
    statusCheckRollup: z
      .object({ contexts: pageShape(z.union([checkRunShape, statusShape])) })
      .nullable(),
    checkSuites: pageShape(suiteShape),
  }),
});

/** Pages through checks and suites side by side; the list that ends first yields empty pages. */
export async function readCheckRuns(
  http: Http,
  pullId: string,
  side: Side,
): Promise<Answer<Checks>> {
  const contexts: Context[] = [];
  const suites: Suite[] = [];
  const cursors: Record<string, string | null> = { contextsCursor: null, suitesCursor: null };
  let commit: string | undefined;
  for (let pages = 0; pages < MAX_PAGES; pages += 1) {
    const page = await readPage(http, pullId, side, cursors);
    if (!page.ok) return page;
    const { oid, statusCheckRollup, checkSuites } = page.value;
    commit ??= oid;
    if (oid !== commit) return failure("failed", "The branch moved while its checks were read.");

    const rollup = statusCheckRollup?.contexts;
    contexts.push(...(rollup?.nodes ?? []));
    suites.push(...checkSuites.nodes);
    if (!rollup?.pageInfo.more && !checkSuites.pageInfo.more) {
      return judgeCurrent(http, oid, contexts, suites);
    }
    if (rollup?.pageInfo.cursor) cursors.contextsCursor = rollup.pageInfo.cursor;
    if (checkSuites.pageInfo.cursor) cursors.suitesCursor = checkSuites.pageInfo.cursor;
  }
  return failure("failed", TOO_MANY_PAGES);
}

async function judgeCurrent(
  http: Http,
  oid: string,
  contexts: Context[],
  suites: Suite[],
): Promise<Answer<Checks>> {
  const runs = suites.flatMap(({ workflowRun }) => workflowRun ?? []);
  const current = suites.filter(
    ({ workflowRun }) => !workflowRun || !isSuperseded(workflowRun, runs),
  );
  const checkRuns = contexts.filter((context) => "checkSuite" in context);
  const jobsOf = ({ id }: Suite): CheckRun[] =>
    checkRuns.filter(({ checkSuite, status }) => checkSuite.id === id && status !== "waiting");

  const cancelled = current.flatMap(jobsOf).filter(({ conclusion }) => conclusion === "cancelled");
  const timedOut = await findTimedOut(
    http,
    cancelled.map(({ id }) => id),
  );
  if (!timedOut.ok) return timedOut;

  const results = current.flatMap((suite) => {
    const whole = wholeSuite(suite);
    const jobs = jobsOf(suite).map((job) => ({
      ...toResult(job, whole),
      ...(timedOut.value.includes(job.id) && TIMED_OUT),
    }));
    // Every installed app gets a suite that may stay queued for ever, so only a workflow is waited for.
    const isIdleApp = suite.workflowRun === null && suite.conclusion === null;
    return isIdleApp ? jobs : withItsRun(jobs, whole, suite.status);
  });
  const listed = new Set(suites.map(({ id }) => id));
  const others = contexts.flatMap((context) => {
    if ("kind" in context) return context;
    return listed.has(context.checkSuite.id) ? [] : toResult(context, {});
  });
  return success(judge(oid, [...results, ...others]));
}

function wholeSuite({ conclusion, workflowRun, app, url }: Suite): Result {
  return {
    kind: "workflow_not_started",
    name: workflowRun?.workflow.name ?? app?.name ?? "A check suite",
    workflow: workflowRun?.workflow.name,
    conclusion: conclusion ?? undefined,
    url: workflowRun?.url ?? url,
    databaseId: undefined,
    runId: RUN_URL.exec(workflowRun?.url ?? "")?.[1],
  };
}

function toResult(job: CheckRun, { workflow, runId }: Partial<Result>): Result {
  return {
    ...{ kind: "check_run", name: job.name, workflow, runId },
    conclusion: job.conclusion ?? undefined,
    url: job.detailsUrl ?? undefined,
    databaseId: job.databaseId?.toString() ?? JOB_URL.exec(job.detailsUrl ?? "")?.[1],
    endedAtMs: job.completedAt ?? undefined,
  };
}
