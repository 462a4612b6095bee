import { type Clock, SECOND_MS } from "@homeward/base";
import { z } from "zod";
import { failure, success, withDeadline } from "../../../pulls/forge/answer.ts";
import { excerptOfLog } from "../../../pulls/forge/log-excerpt.ts";
import {
  type CheckFailure,
  type Checks,
  type FailedCheck,
  type JobLog,
  MAX_FAILURES_EXPLAINED,
  type Subject,
  unexplainedFailures,
} from "../../../pulls/forge/observation.ts";
import type { Http } from "../api/http.ts";
import { getAll, getOne } from "../api/pages.ts";
import type { ReadChecks } from "./checks.ts";
import { hasFailed } from "./verdict.ts";

const MAX_ANNOTATIONS = 10;
const DOWNLOAD_TIMEOUT_MS = 60 * SECOND_MS;

interface LogSource {
  http: Http;
  fetch: typeof fetch;
  clock: Clock;
}

const jobShape = z.object({
  run_attempt: z.number().optional(),
  steps: z.array(z.object({ name: z.string(), conclusion: z.string().nullable() })),
});

const words = z.string().nullish();

const reportShape = z
  .object({ output: z.object({ title: words, summary: words, text: words }) })
  .transform(({ output: { title, summary, text } }) =>
    [title, summary, text].filter(Boolean).join("\n\n"),
  );

const annotationsShape = z.array(
  z.object({
    path: z.string(),
    start_line: z.number().nullish(),
    annotation_level: z.string().nullish(),
    message: z.string().nullable(),
  }),
);

export async function explainFailure(
  source: LogSource & { readChecks: ReadChecks },
  subject: Subject,
  checks: Checks,
): Promise<CheckFailure[]> {
  const failures = unexplainedFailures(checks);
  if (failures.length === 0) return [];
  const base = await source.readChecks(subject, "base");
  if (base.ok) for (const check of failures) check.failsOnBase = failsIn(base.value, check);

  const checkRuns = failures.filter(({ databaseId }) => databaseId !== undefined);
  for (const check of checkRuns.slice(0, MAX_FAILURES_EXPLAINED)) {
    const repository = `/repos/${subject.repository}`;
    const annotationsPath = `${repository}/check-runs/${check.databaseId}/annotations`;
    Object.assign(check, await readAnnotations(source.http, annotationsPath));
    // Only GitHub Actions has steps and logs. Other apps keep theirs on their own sites.
    if (check.workflow === undefined) {
      const report = await getOne(
        source.http,
        `${repository}/check-runs/${check.databaseId}`,
        reportShape,
      );
      if (report.ok) check.reason = report.value || check.reason;
      continue;
    }
    const jobPath = `${repository}/actions/jobs/${check.databaseId}`;
    Object.assign(check, await readJob(source.http, jobPath));
    Object.assign(check, await readJobLog(source, `${jobPath}/logs`));
  }
  return failures;
}

function failsIn(base: Checks, check: FailedCheck): boolean | undefined {
  if (
    base.failed.some(({ name, workflow }) => name === check.name && workflow === check.workflow)
  ) {
    return true;
  }
  return base.verdict === "passing" || base.failed.length > 0 ? false : undefined;
}

async function readJob(http: Http, jobPath: string): Promise<Partial<CheckFailure>> {
  const job = await getOne(http, jobPath, jobShape);
  if (!job.ok) return {};
  const failed = job.value.steps.filter(({ conclusion }) => hasFailed(conclusion));
  return { attempt: job.value.run_attempt, failedSteps: failed.map(({ name }) => name) };
}

/** Errors come first, wherever GitHub lists them, so that warnings cannot crowd them out. */
async function readAnnotations(
  http: Http,
  path: string,
): Promise<Pick<CheckFailure, "annotations" | "moreAnnotations">> {
  const listed = await getAll(http, `${path}?per_page=100`, annotationsShape);
  const all = listed.ok ? listed.value : [];
  const errors = all.filter(({ annotation_level }) => annotation_level === "failure");
  const others = all.filter(({ annotation_level }) => annotation_level !== "failure");
  const annotations = [...errors, ...others].slice(0, MAX_ANNOTATIONS).map((annotation) => ({
    path: annotation.path,
    line: annotation.start_line || undefined,
    message: annotation.message ?? "",
  }));
  return { annotations, moreAnnotations: all.length - annotations.length };
}

/** GitHub redirects to a signed address on another host, which must not see the token. */
async function readJobLog(
  { http, fetch, clock }: LogSource,
  path: string,
): Promise<JobLog | undefined> {
  const redirect = await http.rest(path);
  const location = redirect.ok ? redirect.value.headers.get("location") : null;
  if (location === null) return undefined;

  const excerpt = await withDeadline("GitHub", clock, DOWNLOAD_TIMEOUT_MS, async (signal) => {
    const { ok, body } = await fetch(location, { signal });
    if (ok && body) return success(await excerptOfLog(body.pipeThrough(new TextDecoderStream())));
    await body?.cancel();
    return failure("missing", "The log has expired.");
  });
  return excerpt.ok ? excerpt.value : undefined;
}
