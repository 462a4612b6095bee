import { z } from "zod";
import { type Answer, failure, success } from "../../../pulls/forge/answer.ts";
import type { Checks } from "../../../pulls/forge/observation.ts";
import type { Http } from "../api/http.ts";
import { MAX_PAGES, NEXT_PAGE, pageShape, TOO_MANY_PAGES } from "../api/pages.ts";
import {
  defineCommitQuery,
  lowerCaseShape,
  type Side,
  STATUS_FIELDS,
  statusShape,
} from "./commit-query.ts";
import { couldNotStart, isSuperseded, judge, type Result } from "./verdict.ts";

/** `databaseId` is declared as 32 bits, which ids have outgrown. A job's link has its id too. */
const JOB_URL = /\/actions\/runs\/\d+\/job\/(\d+)/;

const checkRunShape = z.object({
  databaseId: z.number().nullish(),
  name: z.string(),
  conclusion: lowerCaseShape.nullable(),
  detailsUrl: z.string().nullable(),
  checkSuite: z.object({ id: z.string() }),
});

const suiteShape = z.object({
  id: z.string(),
  conclusion: lowerCaseShape.nullable(),
  url: z.string(),
  app: z.object({ name: z.string() }).nullish(),
  checkRuns: z.object({ totalCount: z.number() }),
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
type Context = z.infer<typeof checkRunShape> | Result;

const readPage = defineCommitQuery({
  name: "Checks",
  parameters: "$contextsCursor: String, $suitesCursor: String",
  fields: `
    statusCheckRollup {
      contexts(first: 100, after: $contextsCursor) {
        ${NEXT_PAGE}
        nodes {
          ... on CheckRun { databaseId name conclusion detailsUrl checkSuite { id } }
          ... on StatusContext { ${STATUS_FIELDS} }
        }
      }
    }
    checkSuites(first: 100, after: $suitesCursor) {
      ${NEXT_PAGE}
      nodes {
        id conclusion url app { name } checkRuns(first: 1) { totalCount }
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
      return success(judge(oid, currentResults(contexts, suites)));
    }
    if (rollup?.pageInfo.cursor) cursors.contextsCursor = rollup.pageInfo.cursor;
    if (checkSuites.pageInfo.cursor) cursors.suitesCursor = checkSuites.pageInfo.cursor;
  }
  return failure("failed", TOO_MANY_PAGES);
}

function currentResults(contexts: Context[], suites: Suite[]): Result[] {
  const runs = suites.flatMap(({ workflowRun }) => workflowRun ?? []);
  const suiteById = new Map(suites.map((suite) => [suite.id, suite]));
  const superseded = new Set(
    suites.filter(({ workflowRun }) => workflowRun && isSuperseded(workflowRun, runs)),
  );

  const checks = contexts.flatMap((context): Result[] => {
    if (!("checkSuite" in context)) return [context];
    const suite = suiteById.get(context.checkSuite.id);
    if (suite && superseded.has(suite)) return [];
    return [
      {
        kind: "check_run",
        name: context.name,
        workflow: suite?.workflowRun?.workflow.name,
        conclusion: context.conclusion ?? undefined,
        url: context.detailsUrl ?? undefined,
        databaseId: context.databaseId?.toString() ?? JOB_URL.exec(context.detailsUrl ?? "")?.[1],
      },
    ];
  });
  return [...checks, ...suites.filter((suite) => !superseded.has(suite)).flatMap(beyondItsChecks)];
}

/**
 * A suite says two things that its checks do not: that it failed before it had any, and that more
 * are to come. Every installed app gets a suite that may stay queued for ever, so only a workflow's
 * is waited for.
 */
function beyondItsChecks({ conclusion, checkRuns, workflowRun, app, url }: Suite): Result[] {
  const notStarted = checkRuns.totalCount === 0 && couldNotStart(conclusion);
  const unfinished =
    workflowRun !== null && (conclusion ?? "action_required") === "action_required";
  if (!notStarted && !unfinished) return [];
  return [
    {
      kind: "workflow_not_started",
      name: workflowRun?.workflow.name ?? app?.name ?? "A check suite",
      workflow: workflowRun?.workflow.name,
      conclusion: notStarted ? "startup_failure" : undefined,
      url: workflowRun?.url ?? url,
      databaseId: undefined,
    },
  ];
}
