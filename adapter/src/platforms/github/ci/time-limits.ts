import { MINUTE_MS } from "@homeward/base";
import { z } from "zod";
import { type Answer, isOutOfReach, success } from "../../../pulls/forge/answer.ts";
import { readNodes } from "../api/batches.ts";
import { defineQuery } from "../api/graphql.ts";
import type { Http } from "../api/http.ts";
import { getOne } from "../api/pages.ts";

// GitHub reports a job that reached its time limit as cancelled, just like one that a person stopped.

export const TIMED_OUT = { conclusion: "timed_out", reason: "It reached its time limit." };

const DEFAULT_LIMIT_MINUTES = 360;
/** A job takes a moment to stop. */
const STOPPING_MS = MINUTE_MS;

const ANNOTATIONS = defineQuery(`
  query CancelledChecks($ids: [ID!]!) {
    nodes(ids: $ids) { ... on CheckRun { annotations(first: 50) { nodes { message } } } }
  }`);

const timedOutShape = z
  .object({ annotations: z.object({ nodes: z.array(z.object({ message: z.string() })) }) })
  .transform(({ annotations }) =>
    annotations.nodes.some(({ message }) => /exceeded the maximum execution time/.test(message)),
  );

const fileShape = z.object({ content: z.string() });

/** Those of the cancelled check runs whose annotations say so. */
export async function findTimedOut(http: Http, nodeIds: string[]): Promise<Answer<string[]>> {
  const answers = await Promise.all(readNodes(http, ANNOTATIONS, nodeIds, timedOutShape));
  // They were listed a moment ago, so one that is missing says nothing of how it ended.
  const failed = answers.filter((answer) => !answer.ok).find(({ cause }) => cause !== "forbidden");
  return (
    failed ?? success(nodeIds.filter((_, index) => answers[index]?.ok && answers[index].value))
  );
}

/** For a token that cannot read annotations: a test of whether a job ran just as long as a limit. */
export async function readTimeLimits(
  http: Http,
  workflowFile: string,
): Promise<Answer<(tookMs: number) => boolean>> {
  const file = await getOne(http, workflowFile, fileShape);
  if (!file.ok && !isOutOfReach(file)) return file;
  const text = file.ok ? Buffer.from(file.value.content, "base64").toString() : "";
  const stated = [...text.matchAll(/timeout-minutes: *["']?(\d+)/g)].map(([, limit]) =>
    Number(limit),
  );
  const limitsMs = [...stated, DEFAULT_LIMIT_MINUTES].map((minutes) => minutes * MINUTE_MS);
  return success((tookMs) => limitsMs.some((ms) => tookMs >= ms && tookMs <= ms + STOPPING_MS));
}
