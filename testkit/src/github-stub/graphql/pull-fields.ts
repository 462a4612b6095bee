import { canSeeReview } from "../accounts.ts";
import { mergeState, readConflicting, reviewDecision, standingReviews } from "../mergeability.ts";
import type { Pull, Subject } from "../model.ts";
import { timestamp } from "../time.ts";
import { rollupOf } from "./check-fields.ts";
import { subjectFields, visibleComments } from "./conversation-fields.ts";
import { type Context, connection, emptyConnection, type Fields, inStates } from "./fields.ts";
import { branchOf, ownerOf } from "./repository-fields.ts";

const CLOSING_KEYWORD = /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? #(\d+)/gi;

function closingIssues({ body, repository }: Pull): Subject[] {
  return [...body.matchAll(CLOSING_KEYWORD)]
    .flatMap(([, number]) => repository.subjects.get(Number(number)) ?? [])
    .filter((subject) => subject.type === "Issue");
}

function mergeable(pull: Pull, _: unknown, { state, exchange }: Context): string {
  const conflicting = readConflicting(pull, state.clock.now());
  if (conflicting === undefined) return "UNKNOWN";
  exchange.shown.push({ fact: "conflict", pull, conflicting });
  return conflicting ? "CONFLICTING" : "MERGEABLE";
}

function totalCommentsCount(pull: Pull): number {
  const submitted = pull.reviews.filter((review) => review.state !== "PENDING");
  const inReviews = submitted.map(({ body, comments }) => comments.length + (body ? 1 : 0));
  return inReviews.reduce((sum, count) => sum + count, pull.comments.length);
}

export const pullFields: Fields<Pull> = {
  ...subjectFields,
  state(pull, _, { exchange }): string {
    exchange.shown.push({ fact: "state", pull, state: pull.state });
    return pull.state;
  },
  headRefOid(pull, _, { exchange }): string {
    exchange.shown.push({ fact: "head", pull, head: pull.head.oid });
    return pull.head.oid;
  },
  mergeable,
  mergeStateStatus: (pull, _, { state }) => mergeState(pull, state.clock.now()),
  merged: (pull) => pull.state === "MERGED",
  mergedAt: (pull) => (pull.state === "MERGED" ? timestamp(pull.closedAtMs) : null),
  isMergeQueueEnabled: (pull) => pull.mergeCommit !== undefined || pull.removals.length > 0,
  isInMergeQueue: (pull) => pull.mergeCommit !== undefined,
  isDraft: (pull) => pull.isDraft,
  headRefName: (pull) => pull.branch,
  headRef: (pull) => branchOf(pull.branch, pull.head),
  headRepository: (pull) => pull.headRepository,
  headRepositoryOwner: (pull) => ownerOf(pull.headRepository),
  isCrossRepository: (pull) => pull.headRepository !== pull.repository,
  baseRefName: () => "main",
  baseRefOid: (pull) => pull.repository.base.oid,
  baseRef: (pull) => branchOf("main", pull.repository.base),
  baseRepository: (pull) => pull.repository,
  commits: (pull, args) =>
    connection(
      pull.commits.map((commit) => ({ commit })),
      args,
    ),
  statusCheckRollup: (pull, args, context) => rollupOf(pull.head, args, context),
  totalCommentsCount,
  reviewDecision,
  reviews(pull, args, { caller }): object {
    const visible = pull.reviews.filter((review) => canSeeReview(caller, review));
    return connection(inStates(visible, args), args);
  },
  latestOpinionatedReviews: (pull, args) => connection(standingReviews(pull), args),
  reviewThreads(pull, args, context): object {
    const visible = pull.threads.filter((thread) => visibleComments(thread, context).length > 0);
    return connection(visible, args);
  },
  closingIssuesReferences: (pull, args) => connection(closingIssues(pull), args),
  reviewRequests: emptyConnection,
  maintainerCanModify: () => true,
};
