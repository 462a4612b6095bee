import { z } from "zod";
import { type Answer, failure, success } from "../../../pulls/forge/answer.ts";
import { defineQuery, type Query, queryField } from "../api/graphql.ts";
import type { Http } from "../api/http.ts";
import type { Result } from "./verdict.ts";

/** Which of a pull request's two commits is meant. */
export type Side = "head" | "base";

export const lowerCaseShape = z.string().toLowerCase();

export const STATUS_FIELDS = "context state targetUrl";

export const statusShape = z
  .object({ context: z.string(), state: lowerCaseShape, targetUrl: z.string().nullable() })
  .transform(
    ({ context, state, targetUrl }): Result => ({
      kind: "status",
      name: context,
      workflow: undefined,
      conclusion: state,
      url: targetUrl ?? undefined,
      databaseId: undefined,
    }),
  );

type CommitReader<Commit> = (
  http: Http,
  pullId: string,
  side: Side,
  variables?: Record<string, unknown>,
) => Promise<Answer<Commit>>;

/** Makes a reader of the same `fields` on either commit. `parameters` declares their variables. */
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
    const pull = await queryField(http, headQuery, { id, ...variables }, "node", headShape);
    if (!pull.ok) return pull;
    const commit = pull.value.commits.nodes[0]?.commit;
    if (commit?.oid === pull.value.headRefOid) return success(commit);
    return failure("failed", "GitHub does not list the pull request's newest commit yet.");
  };
}
