import type { z } from "zod";
import { type Failure, type Outcome, success } from "./answer.ts";
import { execute, type Query, readAt } from "./graphql.ts";
import type { Http } from "./http.ts";

/** The probe has three connections a PR, and 120 of them still round to one point. */
export const BATCH_SIZE = 40;

/** Enough to halve a full batch down to one heavy PR and get past it. More is an outage. */
const MAX_FAILURES_IN_A_ROW = 8;

/** Gives one outcome for each key, in order. A batch that is too heavy is asked for in halves. */
export async function readInBatches<Key, Value>(
  keys: readonly Key[],
  read: (batch: readonly Key[]) => Promise<Outcome<Outcome<Value>[]>>,
): Promise<Outcome<Value>[]> {
  let failuresInARow = 0;
  let gaveUp: Failure | undefined;

  async function readOrHalve(batch: readonly Key[]): Promise<Outcome<Value>[]> {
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

  const outcomes: Outcome<Value>[] = [];
  for (let start = 0; start < keys.length; start += BATCH_SIZE) {
    outcomes.push(...(await readOrHalve(keys.slice(start, start + BATCH_SIZE))));
  }
  return outcomes;
}

/** For a query of the form `nodes(ids: $ids)`. One node's failure leaves the others readable. */
export function readNodes<Value>(
  http: Http,
  query: Query,
  nodeIds: readonly string[],
  shape: z.ZodType<Value>,
  variables: Record<string, unknown> = {},
): Promise<Outcome<Value>[]> {
  return readInBatches(nodeIds, async (ids) => {
    const result = await execute(http, query, { ...variables, ids });
    if (!result.ok) return result;
    return success(ids.map((_, index) => readAt(result.value, ["nodes", index], shape)));
  });
}
