import { canPush, canReadChecks, notAccessible } from "../accounts.ts";
import { pageUrl } from "../addresses.ts";
import { type Call, notFound, type Route, refuse } from "../call.ts";
import { ciVerdict, runStatus, suiteConclusion, suiteStatus, TIME_LIMIT_MINUTES } from "../ci.ts";
import type { Annotation, CheckRun, CheckSuite, Commit, Repository } from "../model.ts";
import { findById, type State } from "../state.ts";
import { rerunFailedJobs } from "../story/checks.ts";
import { timestamp } from "../time.ts";
import { conditional, paged } from "./paging.ts";
import { inRepository } from "./repository-route.ts";

function jobJson(state: State, run: CheckRun): object {
  return {
    id: run.id,
    node_id: run.nodeId,
    name: run.name,
    head_sha: run.suite.commit.oid,
    html_url: pageUrl(state.addresses, run),
    status: runStatus(run),
    started_at: timestamp(run.startedAtMs),
    completed_at: timestamp(run.endedAtMs),
    conclusion: run.conclusion ?? null,
    run_id: run.suite.run?.id,
    run_attempt: run.suite.run?.attempt,
    workflow_name: run.suite.run?.workflow,
    steps: run.steps.map((step, index) => ({ ...step, status: "completed", number: index + 1 })),
  };
}

function workflowRunJson(state: State, suite: CheckSuite): object {
  const { run } = suite;
  return {
    id: run?.id,
    name: run?.workflow,
    path: `.github/workflows/${run?.workflowId}.yml`,
    workflow_id: run?.workflowId,
    event: run?.event,
    run_number: run?.runNumber,
    run_attempt: run?.attempt,
    check_suite_id: suite.id,
    head_sha: suite.commit.oid,
    status: suiteStatus(suite),
    conclusion: suiteConclusion(suite) ?? null,
    html_url: pageUrl(state.addresses, suite),
    updated_at: timestamp(suite.updatedAtMs),
  };
}

function annotationJson({ path, line, message, level = "failure" }: Annotation): object {
  return { path, start_line: line, end_line: line, annotation_level: level, title: "", message };
}

function commitAt(repository: Repository, ref: unknown): Commit | undefined {
  return ref === "main" ? repository.base : repository.commits.get(String(ref));
}

function showChecks(call: Call, commit: Commit): void {
  call.exchange.shown.push({ fact: "checks", head: commit.oid, verdict: ciVerdict(commit) });
}

/** Superseded workflow runs stay in this list, whatever its `filter`. */
function listCheckRuns(call: Call, repository: Repository): Response {
  if (!canReadChecks(call.caller)) return refuse(403, notAccessible(call.caller));
  const commit = commitAt(repository, call.params.ref);
  if (commit === undefined) return refuse(422, "No commit found for SHA");
  showChecks(call, commit);
  const toJson = (run: CheckRun): object => ({
    ...jobJson(call.state, run),
    steps: undefined,
    check_suite: { id: run.suite.id },
  });
  const runs = commit.suites.flatMap((suite) => suite.checkRuns);
  return paged(call, runs, toJson, { wrap: "check_runs" });
}

function listAnnotations(call: Call): Response {
  if (!canReadChecks(call.caller)) return refuse(403, notAccessible(call.caller));
  const run = findById(call.state, "CheckRun", Number(call.params.id));
  return run === undefined ? notFound() : paged(call, run.annotations, annotationJson);
}

function getCheckRun(call: Call): Response {
  if (!canReadChecks(call.caller)) return refuse(403, notAccessible(call.caller));
  const run = findById(call.state, "CheckRun", Number(call.params.id));
  if (run === undefined) return notFound();
  const { title = null, summary = null, text = null } = run.output;
  return conditional(call, { id: run.id, name: run.name, output: { title, summary, text } });
}

function getWorkflowFile(call: Call): Response {
  const text = `jobs:\n  test:\n    timeout-minutes: ${TIME_LIMIT_MINUTES}\n`;
  return conditional(call, { encoding: "base64", content: btoa(text) });
}

/** With no status at all, the combined state reads `pending`. */
function combinedStatus(call: Call, repository: Repository): Response {
  const commit = commitAt(repository, call.params.ref);
  if (commit === undefined) return notFound();
  const statuses = [...commit.statuses.values()].map(({ id, context, state }) => ({
    id,
    context,
    state,
    target_url: null,
  }));
  const states = statuses.map((status) => status.state);
  const hasFailed = states.includes("failure") || states.includes("error");
  const isPending = states.length === 0 || states.includes("pending");
  const state = hasFailed ? "failure" : isPending ? "pending" : "success";
  return conditional(call, { state, sha: commit.oid, total_count: statuses.length, statuses });
}

function workflowRuns(repository: Repository): CheckSuite[] {
  const suites = [...repository.commits.values()].flatMap((commit) => commit.suites);
  return suites.filter((suite) => suite.run !== undefined).sort((a, b) => b.id - a.id);
}

function listWorkflowRuns(call: Call, repository: Repository): Response {
  const ref = call.url.searchParams.get("head_sha") ?? call.url.searchParams.get("branch");
  const commit = commitAt(repository, ref);
  if (commit !== undefined) showChecks(call, commit);
  const suites = workflowRuns(repository).filter((suite) => !ref || suite.commit === commit);
  return paged(call, suites, (suite) => workflowRunJson(call.state, suite), {
    wrap: "workflow_runs",
  });
}

function listJobs(call: Call, repository: Repository): Response {
  const suite = workflowRuns(repository).find(({ run }) => run?.id === Number(call.params.id));
  if (suite === undefined) return notFound();
  return paged(call, suite.checkRuns, (run) => jobJson(call.state, run), { wrap: "jobs" });
}

function rerun({ state, caller, params }: Call, repository: Repository): Response {
  const suite = workflowRuns(repository).find(({ run }) => run?.id === Number(params.id));
  if (suite === undefined) return notFound();
  if (!canPush(repository, caller.login)) return refuse(403, notAccessible(caller));
  if (suiteStatus(suite) !== "completed") return refuse(403, "This workflow is already running");
  if (suite.neverStarted) return refuse(403, "This workflow run cannot be retried");
  rerunFailedJobs(state, suite);
  return Response.json({}, { status: 201 });
}

/** A job's id is its check run's id. Other apps' checks have no job. */
export function findJob(state: State, id: number): CheckRun | undefined {
  const run = findById(state, "CheckRun", id);
  return run?.suite.run === undefined ? undefined : run;
}

export const checkRoutes: Route[] = [
  inRepository("get", "/actions/jobs/:id", (call) => {
    const job = findJob(call.state, Number(call.params.id));
    return job === undefined ? notFound() : conditional(call, jobJson(call.state, job));
  }),
  inRepository("get", "/check-runs/:id/annotations", listAnnotations),
  inRepository("get", "/check-runs/:id", getCheckRun),
  inRepository("get", "/contents/.github/workflows/:file", getWorkflowFile),
  inRepository("post", "/actions/runs/:id/rerun-failed-jobs", rerun),
  inRepository("get", "/actions/runs", listWorkflowRuns),
  inRepository("get", "/actions/runs/:id/jobs", listJobs),
  inRepository("get", "/commits/:ref/check-runs", listCheckRuns),
  inRepository("get", "/commits/:ref/status", combinedStatus),
];
