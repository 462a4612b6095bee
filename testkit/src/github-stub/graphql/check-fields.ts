import { canReadChecks, notAccessible } from "../accounts.ts";
import { pageUrl } from "../addresses.ts";
import {
  ciVerdict,
  rollupContexts,
  rollupState,
  runStatus,
  suiteConclusion,
  suiteStatus,
} from "../ci.ts";
import type { Annotation, CheckRun, CheckSuite, Commit, Status } from "../model.ts";
import { timestamp } from "../time.ts";
import { type Args, type Context, connection, type Fields, typedError } from "./fields.ts";

function show(fact: "rollup" | "checks", commit: Commit, { exchange }: Context): void {
  const verdict = ciVerdict(commit);
  const isHidden = fact === "rollup" && commit.suites.some((suite) => suite.neverStarted);
  if (!isHidden) exchange.shown.push({ fact, head: commit.oid, verdict });
}

/** Each check that the token may not read is a null in the list, with an error of its own. */
function readable<Item extends { type: string }>(items: Item[], { caller }: Context): unknown[] {
  return items.map((item) =>
    item.type === "StatusContext" || canReadChecks(caller)
      ? item
      : typedError("FORBIDDEN", notAccessible(caller)),
  );
}

function countsByState(states: string[]): object[] {
  const groups = Map.groupBy(states, (state) => state.toUpperCase());
  return [...groups].map(([state, members]) => ({ state, count: members.length }));
}

function contexts(commit: Commit, args: Args, context: Context): object {
  const all = rollupContexts(commit);
  const runs = all.filter((item) => item.type === "CheckRun");
  const statuses = [...commit.statuses.values()];
  const page = connection(readable(all, context), args);
  return {
    ...page,
    nodes(): unknown {
      show("checks", commit, context);
      return page.nodes;
    },
    checkRunCount: runs.length,
    statusContextCount: statuses.length,
    checkRunCountsByState: countsByState(runs.map((run) => run.conclusion ?? runStatus(run))),
    statusContextCountsByState: countsByState(statuses.map((status) => status.state)),
  };
}

export function rollupOf(commit: Commit, _: Args, context: Context): object | null {
  show("rollup", commit, context);
  if (rollupContexts(commit).length === 0) return null;
  return {
    id: `SCR_${commit.nodeId}`,
    commit,
    state: rollupState(commit),
    contexts: (args: Args) => contexts(commit, args, context),
  };
}

export const commitFields: Fields<Commit> = {
  id: (commit) => commit.nodeId,
  oid: (commit) => commit.oid,
  committedDate: (commit) => timestamp(commit.committedAtMs),
  authoredDate: (commit) => timestamp(commit.committedAtMs),
  statusCheckRollup: rollupOf,
  status: ({ statuses }) => (statuses.size === 0 ? null : { contexts: [...statuses.values()] }),
  checkSuites(commit, args, context): object {
    const page = connection(readable(commit.suites, context), args);
    show("checks", commit, context);
    return page;
  },
};

function workflowRun(suite: CheckSuite, _: Args, { state }: Context): object | null {
  const { run } = suite;
  if (run === undefined) return null;
  return {
    id: run.nodeId,
    databaseId: run.id,
    event: run.event,
    runNumber: run.runNumber,
    runAttempt: run.attempt,
    url: pageUrl(state.addresses, suite),
    createdAt: timestamp(suite.createdAtMs),
    updatedAt: timestamp(suite.updatedAtMs),
    checkSuite: suite,
    workflow: { id: `W_${run.workflowId}`, databaseId: run.workflowId, name: run.workflow },
  };
}

export const suiteFields: Fields<CheckSuite> = {
  id: (suite) => suite.nodeId,
  databaseId: (suite) => suite.id,
  url: (suite, _, { state }) => pageUrl(state.addresses, suite),
  commit: (suite) => suite.commit,
  status: (suite) => suiteStatus(suite).toUpperCase(),
  conclusion: (suite) => suiteConclusion(suite)?.toUpperCase(),
  createdAt: (suite) => timestamp(suite.createdAtMs),
  updatedAt: (suite) => timestamp(suite.updatedAtMs),
  app: ({ run }) =>
    run
      ? { slug: "github-actions", name: "GitHub Actions" }
      : { slug: "other-ci", name: "Other CI" },
  workflowRun,
  checkRuns(suite, args): object {
    const { checkName, conclusions } = args.filterBy ?? {};
    const runs = suite.checkRuns
      .filter((run) => run.name === (checkName ?? run.name))
      .filter((run) => conclusions?.includes(run.conclusion?.toUpperCase() ?? "") ?? true);
    return connection(runs, args);
  },
};

function annotationView({ path, line, message, level = "failure" }: Annotation): object {
  const location = { start: { line }, end: { line } };
  return { path, message, location, title: "", annotationLevel: level.toUpperCase() };
}

function stepView({ name, conclusion }: CheckRun["steps"][number], index: number): object {
  return { name, number: index + 1, status: "COMPLETED", conclusion: conclusion.toUpperCase() };
}

const runUrl: Fields<CheckRun>[string] = (run, _, { state }) => pageUrl(state.addresses, run);

export const checkRunFields: Fields<CheckRun> = {
  id: (run) => run.nodeId,
  databaseId: (run) => run.id,
  name: (run) => run.name,
  status: (run) => runStatus(run).toUpperCase(),
  conclusion: (run) => run.conclusion?.toUpperCase(),
  startedAt: (run) => timestamp(run.startedAtMs),
  completedAt: (run) => timestamp(run.endedAtMs),
  title: (run) => run.output.title,
  summary: (run) => run.output.summary,
  text: (run) => run.output.text,
  url: runUrl,
  detailsUrl: runUrl,
  permalink: runUrl,
  checkSuite: (run) => run.suite,
  steps: (run, args) => connection(run.steps.map(stepView), args),
  annotations: (run, args) => connection(run.annotations.map(annotationView), args),
};

export const statusFields: Fields<Status> = {
  id: (status) => status.nodeId,
  context: (status) => status.context,
  state: (status) => status.state.toUpperCase(),
  createdAt: (status) => timestamp(status.createdAtMs),
  description: (status) => status.description,
  targetUrl: (status) => `https://ci.invalid/builds/${status.id}`,
};
