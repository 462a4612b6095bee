import { hash } from "node:crypto";
import type { Clock } from "@homeward/base";
import { z } from "zod";
import { type Answer, success } from "../../pulls/forge/answer.ts";
import { NOTHING, type Probe } from "../../pulls/forge/observation.ts";
import { isSecondOver, timeShape } from "../../pulls/forge/time.ts";
import { BATCH_SIZE } from "./api/batch-sizes.ts";
import { readNodes } from "./api/batches.ts";
import { defineQuery, type Query } from "./api/graphql.ts";
import type { Http } from "./api/http.ts";
import { SUBMITTED_STATES } from "./api/reviews.ts";
import { SUBJECT_FIELDS, subjectFields, toSubject } from "./api/subjects.ts";
import { REMOVALS } from "./ci/commit-query.ts";
import { hasFailed } from "./ci/verdict.ts";
import { createRunsWatch } from "./ci/watch-runs.ts";
import { createEditsWatch, editedShape, FETCHES_IN_A_POINT, latestEdit } from "./watch-edits.ts";

const LISTS_A_PULL = 5;
const REVIEWS_WATCHED = 20;

/**
 * Three lists are paged, and a fourth would double the cost. Two more are only counted. An inline
 * edit shows nowhere but in its own review's list, so a small batch spends the rest of its point on
 * those. The rollup is asked for twice, so that a token that may not count checks learns its state.
 */
function probeQuery(batchSize: number): Query {
  const spare = Math.min(
    Math.floor(FETCHES_IN_A_POINT / batchSize) - LISTS_A_PULL,
    REVIEWS_WATCHED,
  );
  const inline = spare > 0 ? "comments(first: 100) { nodes { lastEditedAt } }" : "";
  return defineQuery(`
    query Probe($ids: [ID!]!, $withMergeState: Boolean!, $withChecks: Boolean!) {
      nodes(ids: $ids) {
        ... on PullRequest {
          ${SUBJECT_FIELDS}
          state closedAt updatedAt isDraft headRefOid baseRefName mergeable reviewDecision
          mergeStateStatus @include(if: $withMergeState)
          isMergeQueueEnabled isInMergeQueue removals: timelineItems(${REMOVALS}) { totalCount }
          headRef {
            target {
              ... on Commit {
                oid committedDate
                checkSuites(last: 50) @include(if: $withChecks) {
                  nodes { id conclusion updatedAt workflowRun { id } }
                }
              }
            }
          }
          comments(first: 1, orderBy: { field: UPDATED_AT, direction: DESC }) {
            totalCount nodes { id lastEditedAt }
          }
          reviews(last: ${spare > 0 ? spare : REVIEWS_WATCHED}, states: ${SUBMITTED_STATES}) {
            totalCount nodes { id state lastEditedAt ${inline} }
          }
          statusCheckRollup { state commit { oid } }
          counts: statusCheckRollup {
            contexts {
              checkRunCountsByState { state count }
              statusContextCountsByState { state count }
            }
          }
        }
      }
    }`);
}

function unlessFailed<Value>(shape: z.ZodType<Value>): z.ZodType<Value | undefined> {
  return shape.optional().catch(undefined);
}

const listEndShape = z.object({
  totalCount: z.number(),
  nodes: z.array(
    editedShape.extend({
      id: z.string(),
      state: z.string().optional(),
      comments: z.object({ nodes: z.array(editedShape) }).optional(),
    }),
  ),
});

const suiteShape = z.object({
  id: z.string(),
  conclusion: z.string().toLowerCase().nullable(),
  updatedAt: z.string(),
  workflowRun: z.object({}).nullable(),
});

const tipShape = z.object({
  oid: z.string(),
  committedDate: timeShape,
  checkSuites: unlessFailed(z.object({ nodes: z.array(suiteShape) })),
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
  isMergeQueueEnabled: unlessFailed(z.boolean()),
  isInMergeQueue: unlessFailed(z.boolean()),
  removals: unlessFailed(z.object({ totalCount: z.number() })),
  headRef: unlessFailed(z.object({ target: tipShape }).nullable()),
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

export interface ProbeOptions {
  /** GitHub works the merge state out afresh for each PR, so it is asked for only when needed. */
  withMergeState: boolean;
  withChecks: boolean;
}

export function createProbe(
  http: Http,
  clock: Clock,
  options: ProbeOptions,
): (nodeIds: readonly string[]) => Promise<Answer<Probe>>[] {
  const watchRuns = createRunsWatch(http, clock);
  const edits = createEditsWatch(http, clock);
  return (nodeIds) => {
    const query = probeQuery(Math.min(nodeIds.length, BATCH_SIZE));
    const askedAtMs = clock.now();
    const nodes = readNodes(http, query, nodeIds, probeFields, { ...options });
    edits.takeTurns(nodeIds);
    return nodes.map(async (pending) => {
      const node = await pending;
      if (!node.ok) return node;
      const { id, reviews } = node.value;
      if (reviews && reviews.totalCount > reviews.nodes.filter(({ comments }) => comments).length)
        edits.add(id, reviews.totalCount);
      const probe = toProbe(node.value, http.timeAt(askedAtMs), await edits.editedAtMs(id));
      if (!options.withChecks || probe.state !== "open" || suitesOf(node.value))
        return success(probe);
      const runs = await watchRuns(probe);
      const checks = `${probe.fingerprints.checks} ${runs.fingerprint}`;
      return success({
        ...probe,
        mergeAllowed: probe.mergeAllowed && runs.isUnread ? undefined : probe.mergeAllowed,
        rollup: undefined,
        fingerprints: { ...probe.fingerprints, checks },
      });
    });
  };
}

function toProbe(node: ProbeNode, askedAtMs: number, reviewEditedAtMs: number): Probe {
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
    behind: isBehind(node),
    queued: node.isInMergeQueue,
    rollup: roughVerdict(node),
    fingerprints: {
      comments: listFingerprint(node.comments, askedAtMs),
      reviews: listFingerprint(node.reviews, askedAtMs, reviewEditedAtMs),
      checks: checksFingerprint(node),
      ejection: node.isMergeQueueEnabled ? `${node.removals?.totalCount || NOTHING}` : NOTHING,
    },
  };
}

/** What a closed PR says of conflicts means nothing. */
function isConflicting({ state, mergeable }: ProbeNode): boolean | undefined {
  return state !== "OPEN" || mergeable === "UNKNOWN" ? undefined : mergeable === "CONFLICTING";
}

function isMergeAllowed(node: ProbeNode): boolean | undefined {
  if (node.state !== "OPEN" || node.isDraft || node.mergeable === "CONFLICTING") return false;
  // Reviews or checks that could not be read must not pass for unchanged ones.
  const isUnread = [node.reviewDecision, node.reviews, node.statusCheckRollup].includes(undefined);
  const computing = node.mergeable === "UNKNOWN" || node.mergeStateStatus === "UNKNOWN";
  return isUnread || computing ? undefined : MERGE_ALLOWED.has(node.mergeStateStatus);
}

/** GitHub says `BEHIND` only where that stops the merge, and some other obstacles hide it. */
function isBehind({ mergeStateStatus, isInMergeQueue }: ProbeNode): boolean | undefined {
  if (["UNKNOWN", "BLOCKED", "DRAFT"].includes(mergeStateStatus)) return undefined;
  return mergeStateStatus === "BEHIND" && !isInMergeQueue;
}

/** Where no review is required GitHub makes no decision, and the latest review stands for it. */
function isApproved({ reviewDecision, reviews }: ProbeNode): boolean {
  return (reviewDecision ?? reviews?.nodes.at(-1)?.state) === "APPROVED";
}

/** The count alone would miss one deleted and one added; the last id alone, an old draft's review. */
function listFingerprint(
  list: z.infer<typeof listEndShape> | undefined,
  askedAtMs: number,
  knownEditAtMs = 0,
): string | undefined {
  if (list === undefined || list.totalCount === 0) return list && NOTHING;
  const editedAtMs = Math.max(knownEditAtMs, latestEdit(list.nodes));
  const edits = isSecondOver(editedAtMs, askedAtMs) ? editedAtMs : `until ${askedAtMs}`;
  return `${list.totalCount} ${list.nodes.at(-1)?.id} ${edits}`;
}

/** Those that count. Undefined when the token may not read them, or the branch has moved or gone. */
function suitesOf({ headRef, headRefOid }: ProbeNode): z.infer<typeof suiteShape>[] | undefined {
  const suites = headRef?.target.oid === headRefOid ? headRef.target.checkSuites : undefined;
  return suites?.nodes.filter(({ workflowRun, conclusion }) => workflowRun ?? conclusion);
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
  if (state === undefined) return undefined;
  const suites = (suitesOf(node) ?? []).map(({ conclusion }) => conclusion ?? "pending");
  const states = [state, ...suites, ...tallyOf(node).map((each) => each.state.toLowerCase())];
  if (states.some(hasFailed)) return "failing";
  if (suites.includes("pending")) return "pending";
  return state === "success" ? "passing" : state === "none" ? state : "pending";
}

/** A suite's time shows that it has changed, even if a re-run has brought it back to where it was. */
function checksFingerprint(node: ProbeNode): string | undefined {
  const tally = tallyOf(node).map(({ state, count }) => `${state}=${count}`);
  const suites = suitesOf(node)?.map(({ id, conclusion, updatedAt }) => [
    id,
    conclusion,
    updatedAt,
  ]);
  const state = rollupState(node);
  return (
    state && hash("sha1", `${node.headRefOid} ${state} ${tally.sort()} ${suites}`, "base64url")
  );
}
