import { hash } from "node:crypto";
import { z } from "zod";
import { NOTHING } from "../../observation.ts";
import { type Outcome, success } from "../answer.ts";
import { readNodes } from "../batches.ts";
import { defineQuery } from "../graphql.ts";
import type { Http } from "../http.ts";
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

export async function sweep(
  http: Http,
  nodeIds: readonly string[],
  nowMs: number,
): Promise<Outcome<string>[]> {
  const fingerprints = await readNodes(http, SWEEP, nodeIds, fingerprintShape);
  // A token that may not read suites cannot rule a change out, so each of its sweeps reports one.
  return fingerprints.map((fingerprint) =>
    !fingerprint.ok && fingerprint.cause === "forbidden" ? success(`unseen ${nowMs}`) : fingerprint,
  );
}
