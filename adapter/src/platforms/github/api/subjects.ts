import { z } from "zod";
import { type Answer, success } from "../../../pulls/forge/answer.ts";
import type { PrName } from "../../../pulls/forge/forge.ts";
import type { Subject } from "../../../pulls/forge/observation.ts";
import { timeShape } from "../../../pulls/forge/time.ts";
import { readInBatches } from "./batches.ts";
import { defineQuery, execute, type Query, readAt } from "./graphql.ts";
import type { Http } from "./http.ts";
import { ACTOR_FIELDS, actorShape } from "./users.ts";

export const SUBJECT_FIELDS = `
  __typename id number url title createdAt author { ${ACTOR_FIELDS} } repository { nameWithOwner }`;

export const subjectFields = z.object({
  __typename: z.enum(["PullRequest", "Issue"]),
  id: z.string(),
  number: z.number(),
  url: z.string(),
  title: z.string(),
  createdAt: timeShape,
  author: actorShape,
  repository: z.object({ nameWithOwner: z.string() }),
});

export function toSubject(node: z.infer<typeof subjectFields>): Subject {
  return {
    nodeId: node.id,
    type: node.__typename === "PullRequest" ? "pull" : "issue",
    repository: node.repository.nameWithOwner,
    number: node.number,
    url: node.url,
    title: node.title,
    author: node.author,
    createdAtMs: node.createdAt,
  };
}

const foundPullShape = z
  .object({ pullRequest: subjectFields })
  .transform(({ pullRequest }) => toSubject(pullRequest));

export function findPulls(http: Http, names: readonly PrName[]): Promise<Answer<Subject>>[] {
  return readInBatches(http, "FindPulls", names, async (batch) => {
    const variables = batch.flatMap(({ repository, number }, index) => {
      const [owner, name] = repository.split("/");
      return [
        [`owner${index}`, owner],
        [`name${index}`, name],
        [`number${index}`, number],
      ];
    });
    const result = await execute(http, findPullsQuery(batch), Object.fromEntries(variables));
    if (!result.ok) return result;
    return success(batch.map((_, index) => readAt(result.value, [`pull${index}`], foundPullShape)));
  });
}

/** GitHub cannot look up a list of names, so each gets an alias. The text depends on their count. */
function findPullsQuery(batch: readonly PrName[]): Query {
  const parameters = batch.map(
    (_, i) => `$owner${i}: String!, $name${i}: String!, $number${i}: Int!`,
  );
  const fields = batch.map(
    (_, i) => `pull${i}: repository(owner: $owner${i}, name: $name${i}) {
      pullRequest(number: $number${i}) { ...Subject }
    }`,
  );
  return defineQuery(`
    query FindPulls(${parameters.join(", ")}) { ${fields.join(" ")} }
    fragment Subject on PullRequest { ${SUBJECT_FIELDS} }`);
}
