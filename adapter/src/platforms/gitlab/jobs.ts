import { z } from "zod";
import { excerptOfLog } from "../../pulls/forge/log-excerpt.ts";
import {
  type CheckFailure,
  type Checks,
  type JobLog,
  MAX_FAILURES_EXPLAINED,
  type Subject,
  unexplainedFailures,
} from "../../pulls/forge/observation.ts";
import { nameOfCheck } from "../../pulls/kinds/ci-failure.ts";
import type { Client } from "./client.ts";
import { readBaseFailures } from "./pipelines.ts";

const INFRASTRUCTURE =
  /^(runner_system_failure|runner_interrupted|api_failure|scheduler_failure|stuck_.*|no_updates_.*)$/;

/** A job's `databaseId` is its route. */
export async function explainFailure(
  client: Client,
  subject: Subject,
  checks: Checks,
): Promise<CheckFailure[]> {
  const onBase = (await readBaseFailures(client, subject))?.map(nameOfCheck);
  const failures: CheckFailure[] = [];
  let logs = 0;
  for (const check of unexplainedFailures(checks)) {
    const { databaseId: route } = check;
    const reason = route && (await readFailureReason(client, route));
    failures.push({
      ...check,
      conclusion: reason || check.conclusion,
      isInfrastructure: INFRASTRUCTURE.test(reason ?? ""),
      ...(route && ++logs <= MAX_FAILURES_EXPLAINED && (await readLog(client, route))),
      failsOnBase: onBase?.includes(nameOfCheck(check)),
    });
  }
  return failures;
}

async function readFailureReason(client: Client, route: string): Promise<string | undefined> {
  const job = await client.get(route, z.object({ failure_reason: z.string() }));
  return job.ok ? job.value.failure_reason : undefined;
}

async function readLog(client: Client, route: string): Promise<JobLog | undefined> {
  const log = await client.stream(`${route}/trace`, async ({ body }) =>
    body ? excerptOfLog(body.pipeThrough(new TextDecoderStream())) : undefined,
  );
  return log.ok ? log.value : undefined;
}
