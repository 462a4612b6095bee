import type { Commit, Pull, Repository } from "../model.ts";
import type { State } from "../state.ts";
import { type CheckWords, checkWords } from "./checks.ts";
import { createCommit } from "./commits.ts";
import {
  addRequest,
  changeState,
  newConversation,
  open,
  type StubSubject,
  type SubjectDetails,
  subjectWords,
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

export interface StubPull extends StubSubject<Pull>, CheckWords {
  readonly head: string;
  /** Returns the new head. An earlier head's SHA forces the branch back to it. */
  push(sha?: string): string;
  /** The base moves. The next reader is told `UNKNOWN`, and a later one the truth. */
  conflict(): void;
  resolveConflict(): void;
  /** As if somebody had opened the page a while ago: the next reader is told the truth. */
  computeMergeability(): void;
  setDraft(isDraft: boolean): void;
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
  pull.head = head;
  pull.mergeabilityKnownAtMs = undefined;
  state.happenings.push({ atMs: state.clock.now(), kind: "pushed", pull, head: head.oid });
  touch(state, pull, "synchronize");
  return head.oid;
}

/** No notification and no webhook reports this. */
function setConflicting(state: State, pull: Pull, conflicting: boolean): void {
  pull.conflicting = conflicting;
  pull.mergeabilityKnownAtMs = undefined;
  const atMs = state.clock.now();
  state.happenings.push({ atMs, kind: "mergeability-changed", pull, conflicting });
}

export function pullWords(state: State, pull: Pull): StubPull {
  const checks = checkWords(state, () => ({
    repository: pull.repository,
    commit: pull.head,
    // A conflicted pull request runs no `pull_request` workflow.
    event: pull.conflicting ? "push" : "pull_request",
  }));
  const words = {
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
    merge: () => changeState(state, pull, "MERGED"),
    review: (login, details = {}) => draftReview(state, pull, login, details).submit(),
    draftReview: (login, details = {}) => draftReview(state, pull, login, details),
    requestReview: (by, login = state.login) =>
      addRequest(state, pull, { type: "ReviewRequestedEvent", by, login }),
  } satisfies Partial<StubPull>;
  const subject = subjectWords(state, pull);
  return {
    ...subject,
    ...checks,
    ...words,
    get url(): string {
      return subject.url;
    },
    get head(): string {
      return pull.head.oid;
    },
  };
}
