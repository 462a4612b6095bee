import { z } from "zod";
import type { Answer } from "../../pulls/forge/answer.ts";
import type { Probe } from "../../pulls/forge/observation.ts";
import { NOTHING } from "../../pulls/forge/observation.ts";
import { readNodes } from "./api/batches.ts";
import { defineQuery } from "./api/graphql.ts";
import type { Http } from "./api/http.ts";
import { SUBMITTED_STATES } from "./api/reviews.ts";
import { SUBJECT_FIELDS, subjectFields, timeShape, toSubject } from "./api/subjects.ts";
import { hasFailed } from "./ci/verdict.ts";

// A fourth connection would double the cost. The rollup is asked for twice, so that a token that
// may not count check runs still learns its state.
const PROBE = defineQuery(`
  query Probe($ids: [ID!]!, $withMergeState: Boolean = false) {
    nodes(ids: $ids) {
      ... on PullRequest {
        ${SUBJECT_FIELDS}
        state closedAt updatedAt isDraft headRefOid baseRefName mergeable reviewDecision
        mergeStateStatus @include(if: $withMergeState)
        headRef { target { ... on Commit { oid committedDate } } }
        comments(last: 1) { totalCount nodes { id } }
        reviews(last: 1, states: ${SUBMITTED_STATES}) { totalCount nodes { id state } }
        statusCheckRollup { state commit { oid } }
        counts: statusCheckRollup {
          contexts(first: 1) {
            checkRunCountsByState { state count }
            statusContextCountsByState { state count }
          }
        }
      }
    }
  }`);

function unlessFailed<Value>(shape: z.ZodType<Value>): z.ZodType<Value | undefined> {
  return shape.optional().catch(undefined);
}

const listEndShape = z.object({
  totalCount: z.number(),
  nodes: z.array(z.object({ id: z.string(), state: z.string().optional() })),
});

const countsShape = z.array(z.object({ state: z.string(), count: z.number() })).nullable();

const probeFields = subjectFields.extend({
  state: z.enum(["OPEN", "CLOSED", "MERGED"]),
  closedAt: unlessFailed(timeShape.nullable()),
  updatedAt: timeShape,
  isDraft: z.boolean(),
  headRefOid: z.string(),
  baseRefName: z.string(),
  mergeable: z.string(),
  mergeStateStatus: z.string().default("UNKNOWN"),
  reviewDecision: z.string().nullish(),
  headRef: unlessFailed(
    z.object({ target: z.object({ oid: z.string(), committedDate: timeShape }) }).nullable(),
  ),
  comments: unlessFailed(listEndShape),
  reviews: unlessFailed(listEndShape),
  statusCheckRollup: unlessFailed(
    z.object({ state: z.string(), commit: z.object({ oid: z.string() }) }).nullable(),
  ),
  counts: unlessFailed(
    z
      .object({
        contexts: z.object({
          checkRunCountsByState: countsShape.optional(),
          statusContextCountsByState: countsShape.optional(),
        }),
      })
      .nullable(),
  ),
});

type ProbeNode = z.infer<typeof probeFields>;

const STATES = { OPEN: "open", CLOSED: "closed", MERGED: "merged" } as const;

/** `UNSTABLE` means that only checks which are not required are red or unfinished. */
const MERGE_ALLOWED = new Set(["CLEAN", "HAS_HOOKS", "UNSTABLE"]);

const probeShape = probeFields.transform(toProbe);

/** GitHub works the merge state out afresh for each PR, so it is asked for only when needed. */
export function probe(
  http: Http,
  nodeIds: readonly string[],
  withMergeState: boolean,
): Promise<Answer<Probe>>[] {
  return readNodes(http, PROBE, nodeIds, probeShape, { withMergeState });
}

function toProbe(node: ProbeNode): Probe {
  const tip = node.headRef?.target;
  return {
    subject: toSubject(node),
    state: STATES[node.state],
    closedAtMs: node.closedAt ?? undefined,
    updatedAtMs: node.updatedAt,
    head: node.headRefOid,
    headCommittedAtMs: tip?.oid === node.headRefOid ? tip.committedDate : undefined,
    baseBranch: node.baseRefName,
    conflicting: isConflicting(node),
    mergeAllowed: isMergeAllowed(node),
    approved: isApproved(node),
    rollup: roughVerdict(node),
    fingerprints: {
      comments: listFingerprint(node.comments),
      reviews: listFingerprint(node.reviews),
      checks: checksFingerprint(node),
    },
  };
}

/** What a closed PR says of conflicts means nothing. */
function isConflicting({ state, mergeable }: ProbeNode): boolean | undefined {
  return state !== "OPEN" || mergeable === "UNKNOWN" ? undefined : mergeable === "CONFLICTING";
}

function isMergeAllowed(node: ProbeNode): boolean | undefined {
  if (node.state !== "OPEN" || node.isDraft || node.mergeable === "CONFLICTING") return false;
  // `approved` has no way to say "unknown", so doubt about the reviews is reported here.
  const reviewsFailed = node.reviewDecision === undefined || node.reviews === undefined;
  const computing = node.mergeable === "UNKNOWN" || node.mergeStateStatus === "UNKNOWN";
  return reviewsFailed || computing ? undefined : MERGE_ALLOWED.has(node.mergeStateStatus);
}

/** Where no review is required GitHub makes no decision, and the latest review stands for it. */
function isApproved({ reviewDecision, reviews }: ProbeNode): boolean {
  return (reviewDecision ?? reviews?.nodes[0]?.state) === "APPROVED";
}

/** The count alone would miss one deleted and one added; the last id alone, an old draft's review. */
function listFingerprint(list: z.infer<typeof listEndShape> | undefined): string | undefined {
  if (list?.totalCount === 0) return NOTHING;
  return list && `${list.totalCount} ${list.nodes[0]?.id ?? ""}`;
}

/** Just after a push, the rollup can still be the previous head's. */
function rollupState({ headRefOid, statusCheckRollup: rollup }: ProbeNode): string | undefined {
  if (rollup === null) return "none";
  return rollup?.commit.oid === headRefOid ? rollup.state.toLowerCase() : undefined;
}

function tallyOf({ counts }: ProbeNode): { state: string; count: number }[] {
  return Object.values(counts?.contexts ?? {})
    .flatMap((byState) => byState ?? [])
    .filter(({ count }) => count > 0);
}

function roughVerdict(node: ProbeNode): Probe["rollup"] {
  const state = rollupState(node);
  if (state === undefined || state === "none") return state;
  const states = [state, ...tallyOf(node).map((each) => each.state.toLowerCase())];
  if (states.some(hasFailed)) return "failing";
  return state === "success" ? "passing" : "pending";
}

function checksFingerprint(node: ProbeNode): string | undefined {
  const tally = tallyOf(node).map(({ state, count }) => `${state}=${count}`);
  const state = rollupState(node);
  return state && `${node.headRefOid} ${state} ${tally.sort().join()}`;
}
