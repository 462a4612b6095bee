import { hash } from "node:crypto";
import { z } from "zod";
import { type Answer, success } from "../../../pulls/forge/answer.ts";
import { NOTHING } from "../../../pulls/forge/observation.ts";
import { readNodes } from "../api/batches.ts";
import { defineQuery } from "../api/graphql.ts";
import type { Http } from "../api/http.ts";
import { hasFailed } from "./verdict.ts";

const SWEEP = defineQuery(`
  query Sweep($ids: [ID!]!) {
    nodes(ids: $ids) {
      ... on PullRequest {
        commits(last: 1) {
          nodes {
            commit {
              oid
              checkSuites(last: 100) { nodes { id conclusion updatedAt } }
              status { contexts { context state createdAt } }
            }
          }
        }
      }
    }
  }`);

const commitShape = z.object({
  checkSuites: z.object({
    nodes: z.array(z.looseObject({ conclusion: z.string().nullable() })),
  }),
  status: z.object({ contexts: z.array(z.looseObject({ state: z.string() })) }).nullish(),
});

const fingerprintShape = z
  .object({ commits: z.object({ nodes: z.array(z.object({ commit: commitShape })) }) })
  .transform(({ commits }) => {
    const failures = commits.nodes.flatMap(({ commit }) => failuresOf(commit));
    return failures.length === 0 ? NOTHING : hash("sha256", JSON.stringify(failures), "base64url");
  });

function failuresOf({ checkSuites, status }: z.infer<typeof commitShape>): unknown[] {
  return [
    ...checkSuites.nodes.filter(({ conclusion }) => hasFailed(conclusion?.toLowerCase())),
    ...(status?.contexts ?? []).filter(({ state }) => hasFailed(state.toLowerCase())),
  ];
}

export function sweep(
  http: Http,
  nodeIds: readonly string[],
  nowMs: number,
): Promise<Answer<string>>[] {
  return readNodes(http, SWEEP, nodeIds, fingerprintShape).map(async (pending) => {
    const answer = await pending;
    // A token that may not read suites cannot rule a change out, so each of its sweeps reports one.
    return !answer.ok && answer.cause === "forbidden" ? success(`unseen ${nowMs}`) : answer;
  });
}
