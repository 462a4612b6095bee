import { z } from "zod";
import { type Answer, success } from "../../../pulls/forge/answer.ts";
import type { Ejection, Subject } from "../../../pulls/forge/observation.ts";
import { timeShape } from "../../../pulls/forge/time.ts";
import { defineQuery, queryField } from "../api/graphql.ts";
import type { Http } from "../api/http.ts";
import type { ReadChecks } from "./checks.ts";
import { REMOVALS } from "./commit-query.ts";

const LAST_REMOVAL = defineQuery(`
  query LastRemoval($id: ID!) {
    node(id: $id) {
      ... on PullRequest {
        timelineItems(last: 1, ${REMOVALS}) {
          nodes { ... on RemovedFromMergeQueueEvent { id createdAt reason beforeCommit { oid } } }
        }
      }
    }
  }`);

const removalShape = z.object({
  id: z.string(),
  createdAt: timeShape,
  reason: z.string().nullable(),
  beforeCommit: z.object({}).nullable(),
});

const removalsShape = z.object({ timelineItems: z.object({ nodes: z.array(removalShape) }) });

/** The reason is free text. A merge, or a person's own choice, matches neither. */
const CONFLICT = /conflict|invalid.merge.commit/i;
const CHECKS = /check|(^|[^a-z])ci([^a-z]|$)|time.?(d.)?out/i;

export async function readEjection(
  http: Http,
  readChecks: ReadChecks | undefined,
  subject: Subject,
): Promise<Answer<Ejection | undefined>> {
  const pull = await queryField(http, LAST_REMOVAL, { id: subject.nodeId }, "node", removalsShape);
  if (!pull.ok) return pull;
  const [removal] = pull.value.timelineItems.nodes;
  if (!removal?.reason) return success(undefined);
  const { id, createdAt: atMs, reason, beforeCommit } = removal;
  if (CONFLICT.test(reason)) return success({ id, atMs, cause: "conflict", checks: undefined });
  if (!CHECKS.test(reason)) return success(undefined);

  const checks = beforeCommit ? await readChecks?.(subject, "queue") : undefined;
  if (checks?.ok === false && checks.cause === "limited") return checks;
  return success({ id, atMs, cause: "checks", checks: checks?.ok ? checks.value : undefined });
}
