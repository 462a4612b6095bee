import type { z } from "zod";
import { type Answer, type Failure, failure, success } from "../../pulls/forge/answer.ts";
import type { Client } from "./client.ts";

/** GitLab allows 250, and each query also asks who we are. */
const MAX_COMPLEXITY = 248;
/** Enough to find the one that fails a batch, and few enough for an outage. */
const SPARE_REQUESTS = 10;

const HIDDEN = failure("missing", "GitLab has no such thing, or hides it from this token.");

interface Question<Value> {
  name: string;
  fragments: string;
  /** Of one field with all below it: 1 for most fields, and 2 for one that reads the repository. */
  complexity: number;
  /** It may give null, for what is not there. */
  shape: z.ZodType<Value | null>;
}

/** One answer for each field, in order, and each as soon as it is known. */
type AskEach<Value> = (fields: readonly string[]) => Promise<Answer<Value>>[];

/** Asks one question about many things, as many to a request as GitLab's limit allows. */
export function createBatches<Value>(client: Client, question: Question<Value>): AskEach<Value> {
  const { name, fragments, complexity, shape } = question;
  let size = Math.floor(MAX_COMPLEXITY / complexity);

  async function ask(fields: string[], spare: { requests: number }): Promise<Answer<Value>[]> {
    const aliased = fields.map((field, index) => `a${index}: ${field}`).join(" ");
    const result = fields.length > size ? undefined : await client.query(name, aliased, fragments);
    if (result?.ok) {
      return fields.map((_, index) => {
        const answer = result.value(`a${index}`, shape);
        if (!answer.ok) return answer;
        return answer.value === null ? HIDDEN : success(answer.value);
      });
    }
    const half = Math.ceil(fields.length / 2);
    if (result) {
      if (fields.length === 1 || !mayBeOneOfThem(result) || spare.requests <= 0) {
        return fields.map(() => result);
      }
      spare.requests -= 2;
      // This server counts otherwise than we do, and will the next time too.
      if (/complexity/.test(result.message)) size = half;
    }
    return [
      ...(await ask(fields.slice(0, half), spare)),
      ...(await ask(fields.slice(half), spare)),
    ];
  }

  return (fields) => {
    const spare = { requests: SPARE_REQUESTS };
    const answers: Promise<Answer<Value>>[] = [];
    let before: Promise<unknown> = Promise.resolve();
    for (let start = 0; start < fields.length; start += size) {
      const own = fields.slice(start, start + size);
      const batch = before.then(() => ask(own, spare));
      answers.push(...own.map(async (_, index) => (await batch)[index] as Answer<Value>));
      before = batch;
    }
    return answers;
  };
}

/** For a field that is asked by itself. */
export async function askOne<Value>(
  client: Client,
  { name, fragments, shape }: Omit<Question<Value>, "complexity">,
  field: string,
): Promise<Answer<Value>> {
  const [answer] = createBatches(client, { name, fragments, shape, complexity: MAX_COMPLEXITY })([
    field,
  ]);
  return answer as Promise<Answer<Value>>;
}

function mayBeOneOfThem({ tooHeavy, status }: Failure): boolean {
  return tooHeavy === true || status === 500;
}
