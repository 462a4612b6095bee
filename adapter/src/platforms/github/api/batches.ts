import type { z } from "zod";
import { type Answer, type Failure, success } from "../../../pulls/forge/answer.ts";
import { execute, type Query, readAt } from "./graphql.ts";
import type { Http } from "./http.ts";

/** The probe has three connections a PR, and 120 of them still round to one point. */
export const BATCH_SIZE = 40;

/** Enough to halve a full batch down to one heavy PR and get past it. More is an outage. */
const MAX_FAILURES_IN_A_ROW = 8;

/** One answer for each key, in order, as its batch ends. One that is too heavy is asked for in halves. */
export function readInBatches<Key, Value>(
  keys: readonly Key[],
  read: (batch: readonly Key[]) => Promise<Answer<Answer<Value>[]>>,
): Promise<Answer<Value>>[] {
  let failuresInARow = 0;
  let gaveUp: Failure | undefined;

  async function readOrHalve(batch: readonly Key[]): Promise<Answer<Value>[]> {
    const answer = gaveUp ?? (await read(batch));
    if (answer.ok) {
      failuresInARow = 0;
      return answer.value;
    }
    failuresInARow += 1;
    if (answer.cause === "rejected" || failuresInARow >= MAX_FAILURES_IN_A_ROW) gaveUp = answer;
    if (gaveUp || !answer.tooHeavy || batch.length === 1) return batch.map(() => answer);
    const half = Math.ceil(batch.length / 2);
    const front = await readOrHalve(batch.slice(0, half));
    return [...front, ...(await readOrHalve(batch.slice(half)))];
  }

  const answers: Promise<Answer<Value>>[] = [];
  let previous: Promise<unknown> = Promise.resolve();
  for (let start = 0; start < keys.length; start += BATCH_SIZE) {
    const batch = keys.slice(start, start + BATCH_SIZE);
    const all = previous.then(() => readOrHalve(batch));
    answers.push(...batch.map(async (_, index) => (await all)[index] as Answer<Value>));
    previous = all;
  }
  return answers;
}

/** For a query of the form `nodes(ids: $ids)`. One node's failure leaves the others readable. */
export function readNodes<Value>(
  http: Http,
  query: Query,
  nodeIds: readonly string[],
  shape: z.ZodType<Value>,
  variables: Record<string, unknown> = {},
): Promise<Answer<Value>>[] {
  return readInBatches(nodeIds, async (ids) => {
    const result = await execute(http, query, { ...variables, ids });
    if (!result.ok) return result;
    return success(ids.map((_, index) => readAt(result.value, ["nodes", index], shape)));
  });
}
