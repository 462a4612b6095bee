import { z } from "zod";
import { type Answer, failure, success } from "../../pulls/forge/answer.ts";
import { excerptOfLog } from "../../pulls/forge/log-excerpt.ts";
import type { JobLog } from "../../pulls/forge/observation.ts";
import { type Client, listOf } from "./client.ts";

/** Of a longer log, only the end is asked for. */
export const MAX_LOG_BYTES = 8 * 1024 * 1024;

/** It holds the run's number and the job's place in the run, and the API takes neither. */
export const JOB_PAGE = /(\/actions\/runs\/\d+)\/jobs\/(\d+)$/;

const linked = listOf(z.object({ id: z.number(), html_url: z.string().default("") }));
const runsShape = z.object({ workflow_runs: linked }).transform((page) => page.workflow_runs);
/** Forgejo does not wrap its list. */
const jobsShape = z.union([linked, z.object({ jobs: linked }).transform((page) => page.jobs)]);

/**
 * Gitea 1.25 lists runs only to the repository's owner, and Forgejo 15 has no route for jobs. Then
 * the web page's own download is tried, which takes no token and so works in a public repository.
 */
export async function readJobLog(
  client: Client,
  repository: string,
  head: string,
  page: string,
): Promise<JobLog | undefined> {
  const [job = "", run = "", place = ""] = JOB_PAGE.exec(page) ?? [];
  const actions = `/repos/${repository}/actions`;

  async function findJobId(): Promise<number | undefined> {
    const runs = await client.list(`${actions}/runs?head_sha=${head}`, runsShape);
    const runId = runs.ok ? runs.value.find((one) => one.html_url.endsWith(run))?.id : undefined;
    if (runId === undefined) return undefined;
    const jobs = await client.list(`${actions}/runs/${runId}/jobs`, jobsShape);
    if (!jobs.ok) return undefined;
    const inOrder = jobs.value.toSorted((one, other) => one.id - other.id);
    return (inOrder.find((one) => one.html_url.endsWith(job)) ?? inOrder[Number(place)])?.id;
  }

  const id = await findJobId();
  const path = id === undefined ? `/${repository}${job}` : `/api/v1${actions}/jobs/${id}`;
  const log = await client.request(`${path}/logs`, readExcerpt, {
    range: `bytes=-${MAX_LOG_BYTES}`,
  });
  return log.ok ? log.value : undefined;
}

async function readExcerpt({ headers, body }: Response): Promise<Answer<JobLog | undefined>> {
  if (body !== null && headers.get("content-type")?.startsWith("text/plain")) {
    return success(await excerptOfLog(limitedText(body)));
  }
  await body?.cancel();
  return failure("missing", "The answer is not a log.");
}

/** A proxy may ignore the range, and the start of a log would be shown as its end. */
async function* limitedText(body: ReadableStream<Uint8Array>): AsyncIterable<string> {
  const decoder = new TextDecoder();
  let bytes = 0;
  for await (const chunk of body) {
    bytes += chunk.length;
    if (bytes > MAX_LOG_BYTES) throw new Error("The log is longer than was asked for.");
    yield decoder.decode(chunk, { stream: true });
  }
}
