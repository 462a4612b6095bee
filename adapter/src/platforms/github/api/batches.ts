import type { z } from "zod";
import { type Answer, type Failure, success } from "../../../pulls/forge/answer.ts";
import { execute, type Query, readAt } from "./graphql.ts";
import type { Http } from "./http.ts";

/** Enough to halve a full batch down to one heavy PR and get past it. More is an outage. */
const MAX_FAILURES_IN_A_ROW = 8;

/**
 * One answer for each key, in order, as its batch ends. One that is too heavy is asked for in halves,
 * and if both are answered, that is the query's size for a while.
 */
export function readInBatches<Key, Value>(
  { batchSizes }: Pick<Http, "batchSizes">,
  queryName: string,
  keys: readonly Key[],
  read: (batch: readonly Key[]) => Promise<Answer<Answer<Value>[]>>,
): Promise<Answer<Value>>[] {
  let failuresInARow = 0;
  let gaveUp: Failure | undefined;
  const size = batchSizes.of(queryName);

  async function readInHalves(batch: readonly Key[]): Promise<Answer<Value>[]> {
    const half = Math.ceil(batch.length / 2);
    const front = await readOrHalve(batch.slice(0, half));
    return [...front, ...(await readOrHalve(batch.slice(half)))];
  }

  async function readOrHalve(batch: readonly Key[]): Promise<Answer<Value>[]> {
    if (batch.length > batchSizes.of(queryName)) return readInHalves(batch);
    const answer = gaveUp ?? (await read(batch));
    if (answer.ok) {
      failuresInARow = 0;
      return answer.value;
    }
    failuresInARow += 1;
    if (answer.cause === "rejected" || failuresInARow >= MAX_FAILURES_IN_A_ROW) gaveUp = answer;
    if (gaveUp || !answer.tooHeavy || batch.length === 1) return batch.map(() => answer);
    const halved = await readInHalves(batch);
    const wasTheSize = !gaveUp && halved.every((each) => each.ok || !each.tooHeavy);
    if (wasTheSize) batchSizes.lower(queryName, Math.ceil(batch.length / 2));
    return halved;
  }

  const answers: Promise<Answer<Value>>[] = [];
  let previous: Promise<unknown> = Promise.resolve();
  for (let start = 0; start < keys.length; start += size) {
    const batch = keys.slice(start, start + size);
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
  return readInBatches(http, query.operationName, nodeIds, async (ids) => {
    const result = await execute(http, query, { ...variables, ids });
    if (!result.ok) return result;
    return success(ids.map((_, index) => readAt(result.value, ["nodes", index], shape)));
  });
}
