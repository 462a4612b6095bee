import { hash } from "node:crypto";
import { z } from "zod";
import { type Outcome, success } from "../answer.ts";
import { readNodes } from "../batches.ts";
import { defineQuery } from "../graphql.ts";
import type { Http } from "../http.ts";

const SWEEP = defineQuery(`
  query Sweep($ids: [ID!]!) {
    nodes(ids: $ids) {
      ... on PullRequest {
        commits(last: 1) {
          nodes {
            commit {
              oid
              checkSuites(last: 100) { totalCount nodes { id conclusion updatedAt } }
              status { contexts { context state createdAt } }
            }
          }
        }
      }
    }
  }`);

const commitShape = z.object({
  oid: z.string(),
  checkSuites: z.object({ totalCount: z.number(), nodes: z.array(z.looseObject({})) }),
  status: z.looseObject({}).nullish(),
});

const fingerprintShape = z
  .object({ commits: z.object({ nodes: z.array(z.object({ commit: commitShape })) }) })
  .transform((pull) => hash("sha256", JSON.stringify(pull), "base64url"));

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
