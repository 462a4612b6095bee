import { MINUTE_MS, SECOND_MS } from "@homeward/base";
import { ciVerdict, failedNames, TIME_LIMIT_MESSAGE, TIME_LIMIT_MINUTES } from "../ci.ts";
import type {
  Annotation,
  CheckRun,
  CheckSuite,
  Commit,
  Conclusion,
  JobLog,
  Repository,
  Status,
} from "../model.ts";
import { identify, register, type State } from "../state.ts";
import { announce, pullsAt } from "../webhooks.ts";

export interface CheckDetails {
  /** `CI` unless given. Null is a check from an app other than GitHub Actions. */
  workflow?: string | null;
  conclusion?: Conclusion;
  /** The step that ends with the check's conclusion. */
  step?: string;
  annotations?: Annotation[];
  log?: JobLog;
  output?: CheckRun["output"];
  awaitsApproval?: boolean;
  tookMs?: number;
}

/** A check joins its workflow's newest run. There, one of the same name is replaced, as by a re-run. */
export interface CheckActions {
  failCheck(name: string, details?: CheckDetails): CheckRun;
  passCheck(name: string, details?: CheckDetails): CheckRun;
  startCheck(name: string, details?: CheckDetails): CheckRun;
  /** GitHub cancels a job at its time limit, and only an annotation says why. */
  timeOutCheck(name: string, details?: CheckDetails): CheckRun;
  /** Its newest run goes on, ends, or with `action_required` awaits approval, whatever its jobs do. */
  setWorkflow(outcome: NonNullable<CheckSuite["outcome"]>, workflow?: string): CheckSuite;
  /** Begins a new run, which supersedes the workflow's earlier runs for the same event. */
  startWorkflowRun(workflow?: string, event?: string): CheckSuite;
  /** A new run that fails before it has any check. */
  breakWorkflow(workflow?: string): CheckSuite;
  setStatus(context: string, state: Status["state"], description?: string): void;
}

interface Target {
  repository: Repository;
  commit: Commit;
  /** What starts a workflow here. */
  event: string;
}

const DEFAULT_WORKFLOW = "CI";

export function checkActions(state: State, target: () => Target): CheckActions {
  return {
    failCheck: (name, details) =>
      putCheck(state, target(), name, { conclusion: "failure", ...details }),
    passCheck: (name, details) =>
      putCheck(state, target(), name, { conclusion: "success", ...details }),
    startCheck: (name, details = {}) => putCheck(state, target(), name, details),
    timeOutCheck: (name, details) =>
      putCheck(state, target(), name, {
        conclusion: "cancelled",
        annotations: [{ path: ".github", line: 1, message: TIME_LIMIT_MESSAGE }],
        tookMs: TIME_LIMIT_MINUTES * MINUTE_MS + 15 * SECOND_MS,
        ...details,
      }),
    setWorkflow(outcome, workflow = DEFAULT_WORKFLOW): CheckSuite {
      const suite = latestSuite(target().commit, workflow) ?? addSuite(state, target(), workflow);
      Object.assign(suite, { outcome, updatedAtMs: state.clock.now() });
      return report(state, suite, outcome === "running" ? "in_progress" : "completed");
    },
    startWorkflowRun: (workflow = DEFAULT_WORKFLOW, event) =>
      report(state, addSuite(state, target(), workflow, event), "requested"),
    breakWorkflow(workflow: string = DEFAULT_WORKFLOW): CheckSuite {
      const suite = addSuite(state, target(), workflow);
      suite.neverStarted = true;
      return report(state, suite, "completed");
    },
    setStatus: (context, result, description) =>
      putStatus(state, target(), { context, state: result, description }),
  };
}

/** All of them begin again in one new attempt of the same run. */
export function rerunFailedJobs(state: State, suite: CheckSuite): void {
  const { repository, commit, run, checkRuns } = suite;
  if (run === undefined) return;
  const { attempt, workflow, event } = run;
  suite.outcome = undefined;
  for (const { name, conclusion = "" } of checkRuns) {
    if (["success", "neutral", "skipped"].includes(conclusion)) continue;
    putCheck(state, { repository, commit, event }, name, { workflow }, suite);
  }
  run.attempt = attempt + 1;
}

function latestSuite(commit: Commit, workflow: string | null): CheckSuite | undefined {
  return commit.suites.findLast((suite) => (suite.run?.workflow ?? null) === workflow);
}

function addSuite(
  state: State,
  target: Target,
  workflow: string | null,
  event?: string,
): CheckSuite {
  const { repository, commit } = target;
  const earlier = [...repository.commits.values()]
    .flatMap(({ suites }) => suites)
    .filter((suite) => suite.run?.workflow === workflow);
  const runOf = (name: string): CheckSuite["run"] => ({
    ...identify(state, "WFR"),
    workflow: name,
    workflowId: earlier[0]?.run?.workflowId ?? identify(state, "W").id,
    event: event ?? latestSuite(commit, name)?.run?.event ?? target.event,
    runNumber: earlier.length + 1,
    attempt: 1,
  });
  const suite = register<CheckSuite>(state, {
    type: "CheckSuite",
    ...identify(state, "CS"),
    repository,
    commit,
    run: workflow === null ? undefined : runOf(workflow),
    neverStarted: false,
    checkRuns: [],
    createdAtMs: state.clock.now(),
    updatedAtMs: state.clock.now(),
  });
  commit.suites.push(suite);
  return suite;
}

function putCheck(
  state: State,
  target: Target,
  name: string,
  details: CheckDetails,
  into?: CheckSuite,
): CheckRun {
  const { workflow = DEFAULT_WORKFLOW, conclusion, step = `Run ${name}` } = details;
  const latest = into ?? latestSuite(target.commit, workflow);
  const suite = latest?.neverStarted === false ? latest : addSuite(state, target, workflow);
  const previous = suite.checkRuns.find((run) => run.name === name);
  const isRerun = previous?.conclusion !== undefined;
  if (isRerun && suite.run !== undefined) suite.run.attempt += 1;
  const { id, nodeId } = previous !== undefined && !isRerun ? previous : identify(state, "CR");
  const lastSteps = conclusion === undefined ? [] : [{ name: step, conclusion }];
  const run = register<CheckRun>(state, {
    type: "CheckRun",
    id,
    nodeId,
    suite,
    name,
    conclusion,
    awaitsApproval: details.awaitsApproval ?? false,
    startedAtMs: state.clock.now() - (details.tookMs ?? 0),
    endedAtMs: conclusion && state.clock.now(),
    output: details.output ?? {},
    steps: [{ name: "Set up job", conclusion: "success" }, ...lastSteps],
    annotations: details.annotations ?? [],
    log: details.log,
  });
  suite.checkRuns = [...suite.checkRuns.filter((other) => other !== previous), run];
  suite.updatedAtMs = state.clock.now();
  recordVerdict(state, suite.commit);
  announce(state, "check_run", suite.repository, {
    action: conclusion === undefined ? "created" : "completed",
    check_run: { id, name, conclusion: conclusion ?? null, ...placeOf(suite) },
  });
  return run;
}

function putStatus(
  state: State,
  target: Target,
  status: Pick<Status, "context" | "state" | "description">,
): void {
  const { repository, commit } = target;
  const { context, state: result } = status;
  commit.statuses.set(context, {
    type: "StatusContext",
    ...identify(state, "SC"),
    ...status,
    createdAtMs: state.clock.now(),
  });
  recordVerdict(state, commit);
  announce(state, "status", repository, { sha: commit.oid, context, state: result });
}

function report(state: State, suite: CheckSuite, action: string): CheckSuite {
  recordVerdict(state, suite.commit);
  announce(state, "workflow_run", suite.repository, { action, workflow_run: placeOf(suite) });
  return suite;
}

function placeOf({ repository, commit }: CheckSuite): object {
  return { head_sha: commit.oid, pull_requests: pullsAt(repository, commit) };
}

function recordVerdict(state: State, commit: Commit): void {
  const atMs = state.clock.now();
  state.happenings.push({
    atMs,
    kind: "checks-changed",
    head: commit.oid,
    verdict: ciVerdict(commit),
    failed: failedNames(commit),
  });
}
