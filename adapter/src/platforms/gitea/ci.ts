import { z } from "zod";
import { type Answer, success } from "../../pulls/forge/answer.ts";
import {
  type CheckFailure,
  type Checks,
  type FailedCheck,
  MAX_FAILURES_EXPLAINED,
  NOTHING,
  type Subject,
  unexplainedFailures,
} from "../../pulls/forge/observation.ts";
import { timeShape } from "../../pulls/forge/time.ts";
import { type Client, listOf } from "./client.ts";
import { JOB_PAGE, readJobLog } from "./job-log.ts";
import { readPull } from "./pulls.ts";

const FAILED = new Set(["failure", "error"]);
const PASSED = new Set(["success", "warning", "skipped"]);
/** Only this description tells a cancelled job from a failed one. */
const CANCELLED = "Has been cancelled";
/** An Actions job's context is `WORKFLOW / JOB (EVENT)`. */
const EVENT = / \(\w+\)$/;

const statusShape = z.object({
  id: z.number(),
  status: z.string(),
  context: z.string(),
  description: z.string(),
  target_url: z.string(),
  created_at: timeShape,
});

export type Status = z.output<typeof statusShape>;

/** The latest of each context. Gitea's own combined `state` covers one page only, so is not read. */
export function readStatuses(
  client: Client,
  repository: string,
  commit: string,
): Promise<Answer<Status[]>> {
  const page = z.object({ statuses: listOf(statusShape) }).transform(({ statuses }) => statuses);
  return client.list(`/repos/${repository}/commits/${commit}/status`, page);
}

/** A status is never edited: each change, and each re-run, is a new one with a higher id. */
export function fingerprintOf(statuses: Status[]): string {
  const latest = Math.max(...statuses.map(({ id }) => id));
  return statuses.length === 0 ? NOTHING : `${statuses.length} up to ${latest}`;
}

/** A cancelled job is no failure, and CI is not green either. */
export function judge({ root }: Pick<Client, "root">, head: string, statuses: Status[]): Checks {
  const failed = statuses.filter(hasFailed).map(
    ({ context, status, target_url, description, created_at }): FailedCheck => ({
      kind: JOB_PAGE.test(target_url) ? "check_run" : "status",
      name: context,
      workflow: undefined,
      conclusion: status,
      // An Actions job's link has no host.
      url: target_url === "" ? undefined : URL.parse(target_url, root)?.href,
      databaseId: undefined,
      reason: description || undefined,
      endedAtMs: created_at,
    }),
  );
  const unfinished = statuses
    .filter(({ status }) => status === "pending")
    .map(({ context }) => context);
  if (failed.length > 0) return { head, verdict: "failing", failed, unfinished };
  if (statuses.length === 0) return { head, verdict: "none", failed };
  const allPassed = statuses.every(({ status }) => PASSED.has(status));
  return { head, verdict: allPassed ? "passing" : "pending", failed };
}

export async function readChecks(client: Client, subject: Subject): Promise<Answer<Checks>> {
  const pull = await readPull(client, subject);
  if (!pull.ok) return pull;
  const head = pull.value.head.sha;
  const statuses = await readStatuses(client, subject.repository, head);
  return statuses.ok ? success(judge(client, head, statuses.value)) : statuses;
}

export async function explainFailure(
  client: Client,
  subject: Subject,
  checks: Checks,
): Promise<CheckFailure[]> {
  const onBase = await readBaseStatuses(client, subject);
  const failures = unexplainedFailures(checks);
  for (const check of failures) {
    const name = check.name.replace(EVENT, "");
    const same = onBase.filter(({ context }) => context.replace(EVENT, "") === name);
    if (same.length > 0) check.failsOnBase = same.some(hasFailed);
  }
  const jobs = failures.filter(
    ({ kind, url }) => kind === "check_run" && url?.startsWith(`${client.root}/`),
  );
  for (const job of jobs.slice(0, MAX_FAILURES_EXPLAINED)) {
    Object.assign(job, await readJobLog(client, subject.repository, checks.head, job.url ?? ""));
  }
  return failures;
}

async function readBaseStatuses(client: Client, subject: Subject): Promise<Status[]> {
  const pull = await readPull(client, subject);
  if (!pull.ok) return [];
  const statuses = await readStatuses(client, subject.repository, pull.value.base.sha);
  return statuses.ok ? statuses.value : [];
}

function hasFailed({ status, description }: Status): boolean {
  return FAILED.has(status) && description !== CANCELLED;
}
