import { z } from "zod";
import { type Answer, failure, success } from "../../../pulls/forge/answer.ts";
import { timeShape } from "../../../pulls/forge/time.ts";
import { defineQuery, type Query, queryField } from "../api/graphql.ts";
import type { Http } from "../api/http.ts";
import type { Result } from "./verdict.ts";

/** Which of a pull request's commits is meant. `queue` is the last that a merge queue gave up on. */
export type Side = "head" | "base" | "queue";

export const REMOVALS = "itemTypes: [REMOVED_FROM_MERGE_QUEUE_EVENT]";

export const lowerCaseShape = z.string().toLowerCase();

export const STATUS_FIELDS = "context state targetUrl description createdAt";

export const statusShape = z
  .object({
    context: z.string(),
    state: lowerCaseShape,
    targetUrl: z.string().nullable(),
    description: z.string().nullable(),
    createdAt: timeShape,
  })
  .transform(
    ({ context, state, targetUrl, description, createdAt }): Result => ({
      kind: "status",
      name: context,
      workflow: undefined,
      conclusion: state,
      url: targetUrl ?? undefined,
      databaseId: undefined,
      reason: description || undefined,
      endedAtMs: createdAt,
    }),
  );

type CommitReader<Commit> = (
  http: Http,
  pullId: string,
  side: Side,
  variables?: Record<string, unknown>,
) => Promise<Answer<Commit>>;

/** Makes a reader of the same `fields` on any of those commits. `parameters` declares their variables. */
export function defineCommitQuery<Commit extends { oid: string }>(definition: {
  name: string;
  parameters?: string;
  fields: string;
  shape: z.ZodType<Commit>;
}): CommitReader<Commit> {
  const { name, parameters = "", fields, shape } = definition;
  const onPull = (side: string, selection: string): Query =>
    defineQuery(`
      query ${side}${name}($id: ID! ${parameters}) {
        node(id: $id) { ... on PullRequest { ${selection} } }
      }
      fragment Fields on Commit { oid ${fields} }`);
  const headQuery = onPull(
    "Head",
    "headRefOid commits(last: 1) { nodes { commit { ...Fields } } }",
  );
  const baseQuery = onPull("Base", "baseRef { target { ...Fields } }");
  const queueQuery = onPull(
    "Queue",
    `timelineItems(last: 1, ${REMOVALS}) {
      nodes { ... on RemovedFromMergeQueueEvent { beforeCommit { ...Fields } } }
    }`,
  );
  const queueShape = z.object({
    timelineItems: z.object({ nodes: z.tuple([z.object({ beforeCommit: shape })]) }),
  });
  const headShape = z.object({
    headRefOid: z.string(),
    commits: z.object({ nodes: z.array(z.object({ commit: shape })) }),
  });
  const baseShape = z.object({ baseRef: z.object({ target: shape }) });

  return async (http, id, side, variables) => {
    if (side === "base") {
      const pull = await queryField(http, baseQuery, { id, ...variables }, "node", baseShape);
      return pull.ok ? success(pull.value.baseRef.target) : pull;
    }
    if (side === "queue") {
      const pull = await queryField(http, queueQuery, { id, ...variables }, "node", queueShape);
      return pull.ok ? success(pull.value.timelineItems.nodes[0].beforeCommit) : pull;
    }
    const pull = await queryField(http, headQuery, { id, ...variables }, "node", headShape);
    if (!pull.ok) return pull;
    const commit = pull.value.commits.nodes[0]?.commit;
    if (commit?.oid === pull.value.headRefOid) return success(commit);
    return failure("failed", "GitHub does not list the pull request's newest commit yet.");
  };
}
