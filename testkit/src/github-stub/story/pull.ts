import { pullJson } from "../json.ts";
import type { Commit, Pull, Repository } from "../model.ts";
import { identify, type State } from "../state.ts";
import { announce } from "../webhooks.ts";
import { type CheckActions, checkActions } from "./checks.ts";
import { createCommit } from "./commits.ts";
import {
  addRequest,
  changeState,
  newConversation,
  open,
  type StubSubject,
  type SubjectDetails,
  subjectActions,
  touch,
} from "./conversation.ts";
import { draftReview, type ReviewDetails, type StubReview } from "./reviews.ts";

export interface PullDetails extends SubjectDetails {
  branch?: string;
  head?: string;
  /** The fork that the branch is in. */
  from?: { model: Repository };
  draft?: boolean;
  needsApproval?: boolean;
}

export interface StubPull extends StubSubject<Pull>, CheckActions {
  readonly head: string;
  /** Returns the new head. An earlier head's SHA forces the branch back to it. */
  push(sha?: string): string;
  /** The base moves. The next reader is told `UNKNOWN`, and a later one the truth. */
  conflict(): void;
  resolveConflict(): void;
  /** As if somebody had opened the page a while ago: the next reader is told the truth. */
  computeMergeability(): void;
  setDraft(isDraft: boolean): void;
  /** The base moves, in a repository that merges only branches that are up to date. A push mends it. */
  fallBehind(): void;
  /** Joins the merge queue. The checks are those of the commit that the queue tests. */
  enqueue(): CheckActions;
  /** Leaves the queue, for a reason such as `failed_checks`, `merge_conflict` or `manual`. */
  dequeue(reason: string): void;
  merge(): void;
  review(login: string, details?: ReviewDetails): StubReview;
  draftReview(login: string, details?: ReviewDetails): StubReview;
  requestReview(by: string, reviewer?: string): void;
}

export function openPull(state: State, repository: Repository, details: PullDetails): Pull {
  const conversation = newConversation(state, "PR", repository, details);
  const head = commitIn(state, repository, details.head);
  const pull: Pull = {
    type: "PullRequest",
    ...conversation,
    branch: details.branch ?? `change-${conversation.number}`,
    headRepository: details.from?.model ?? repository,
    head,
    commits: [head],
    isDraft: details.draft ?? false,
    needsApproval: details.needsApproval ?? false,
    conflicting: false,
    mergeabilityKnownAtMs: undefined,
    reviews: [],
    threads: [],
    isBehind: false,
    mergeCommit: undefined,
    removals: [],
  };
  open(state, pull);
  return pull;
}

export function commitIn(state: State, repository: Repository, sha?: string): Commit {
  const commit = repository.commits.get(sha ?? "") ?? createCommit(state, sha);
  repository.commits.set(commit.oid, commit);
  return commit;
}

function push(state: State, pull: Pull, sha: string | undefined): string {
  const head = commitIn(state, pull.repository, sha);
  const kept = pull.commits.includes(head) ? pull.commits.indexOf(head) : pull.commits.length;
  pull.commits = [...pull.commits.slice(0, kept), head];
  dequeue(state, pull, "manual");
  pull.head = head;
  pull.isBehind = false;
  pull.mergeabilityKnownAtMs = undefined;
  state.happenings.push({ atMs: state.clock.now(), kind: "pushed", pull, head: head.oid });
  touch(state, pull, "synchronize");
  return head.oid;
}

/** The head's own checks stay as they were, and so does `updatedAt`. */
function dequeue(state: State, pull: Pull, reason: string): void {
  const { mergeCommit: beforeCommit, repository } = pull;
  if (beforeCommit === undefined) return;
  const atMs = state.clock.now();
  const type = "RemovedFromMergeQueueEvent";
  pull.removals.push({
    type,
    ...identify(state, "RFMQE"),
    reason,
    beforeCommit,
    createdAtMs: atMs,
  });
  pull.mergeCommit = undefined;
  state.happenings.push({ atMs, kind: "dequeued", pull, head: pull.head.oid, reason });
  const fields = { action: "dequeued", number: pull.number, pull_request: pullJson(state, pull) };
  announce(state, "pull_request", repository, fields);
}

/** No notification and no webhook reports this. */
function setConflicting(state: State, pull: Pull, conflicting: boolean): void {
  pull.conflicting = conflicting;
  pull.mergeabilityKnownAtMs = undefined;
  const atMs = state.clock.now();
  state.happenings.push({ atMs, kind: "mergeability-changed", pull, conflicting });
}

export function pullActions(state: State, pull: Pull): StubPull {
  const checks = checkActions(state, () => ({
    repository: pull.repository,
    commit: pull.head,
    // A conflicted pull request runs no `pull_request` workflow.
    event: pull.conflicting ? "push" : "pull_request",
  }));
  const actions = {
    push: (sha) => push(state, pull, sha),
    conflict: () => setConflicting(state, pull, true),
    resolveConflict: () => setConflicting(state, pull, false),
    computeMergeability(): void {
      pull.mergeabilityKnownAtMs = state.clock.now();
    },
    setDraft(isDraft: boolean): void {
      pull.isDraft = isDraft;
      touch(state, pull, isDraft ? "converted_to_draft" : "ready_for_review");
    },
    fallBehind(): void {
      pull.isBehind = true;
    },
    enqueue(): CheckActions {
      const { repository } = pull;
      const commit = commitIn(state, repository);
      pull.mergeCommit = commit;
      return checkActions(state, () => ({ repository, commit, event: "merge_group" }));
    },
    dequeue: (reason) => dequeue(state, pull, reason),
    merge(): void {
      dequeue(state, pull, "merged");
      changeState(state, pull, "MERGED");
    },
    review: (login, details = {}) => draftReview(state, pull, login, details).submit(),
    draftReview: (login, details = {}) => draftReview(state, pull, login, details),
    requestReview: (by, login = state.login) =>
      addRequest(state, pull, { type: "ReviewRequestedEvent", by, login }),
  } satisfies Partial<StubPull>;
  const subject = subjectActions(state, pull);
  return {
    ...subject,
    ...checks,
    ...actions,
    get url(): string {
      return subject.url;
    },
    get head(): string {
      return pull.head.oid;
    },
  };
}
