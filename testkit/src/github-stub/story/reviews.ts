import { restLogin } from "../accounts.ts";
import { pullJson, reviewJson } from "../json.ts";
import type { InlineComment, Pull, Review, ReviewThread, Verdict, Words } from "../model.ts";
import { notify } from "../notify.ts";
import { identify, register, type State } from "../state.ts";
import { announce } from "../webhooks.ts";
import { editWords, newWords } from "./conversation.ts";

interface InlineDetails {
  body: string;
  path?: string;
  line?: number;
  startLine?: number;
  diffHunk?: string;
  /** The thread that this answers. Without one it begins a new thread. */
  thread?: StubThread;
}

export interface ReviewDetails {
  verdict?: Lowercase<Verdict>;
  body?: string;
  comments?: InlineDetails[];
}

export interface StubThread {
  readonly model: ReviewThread;
  /** As on GitHub, a reply is a review of its own, with no body. */
  reply(login: string, body: string): StubReview;
  resolve(): void;
}

export interface StubReview {
  readonly model: Review;
  readonly nodeId: string;
  /** The thread of each inline comment, in order. */
  readonly threads: StubThread[];
  submit(): StubReview;
  /** By its author unless given. Neither edit moves the pull request's `updatedAt`. */
  edit(body: string, by?: string): void;
  editInline(index: number, body: string, by?: string): void;
  dismiss(): void;
}

/** A pending review, which only its author can see until `submit`. */
export function draftReview(
  state: State,
  pull: Pull,
  login: string,
  details: ReviewDetails,
): StubReview {
  const review = register<Review>(state, {
    type: "PullRequestReview",
    ...newWords(state, "PRR", login, details.body ?? ""),
    subject: pull,
    state: "PENDING",
    submittedAtMs: undefined,
    commit: pull.head,
    comments: [],
  });
  pull.reviews.push(review);
  const threads = (details.comments ?? []).map((inline) => addInline(state, review, inline));

  function edit(edited: Words, event: string, body: string, by: string | undefined): void {
    editWords(state, edited, body, by);
    const fields = { action: "edited", pull_request: pullJson(state, pull) };
    announce(state, event, pull.repository, fields);
  }

  const actions: StubReview = {
    model: review,
    nodeId: review.nodeId,
    threads: threads.map((thread) => threadActions(state, thread)),
    submit(): StubReview {
      submit(state, review, (details.verdict ?? "commented").toUpperCase() as Verdict);
      return actions;
    },
    edit: (body, by) => edit(review, "pull_request_review", body, by),
    editInline: (index, body, by) =>
      edit(review.comments[index] as InlineComment, "pull_request_review_comment", body, by),
    dismiss(): void {
      review.state = "DISMISSED";
      announceReview(state, review, "dismissed");
    },
  };
  return actions;
}

function submit(state: State, review: Review, verdict: Verdict): void {
  if (review.state !== "PENDING") return;
  const nowMs = state.clock.now();
  Object.assign(review, { state: verdict, submittedAtMs: nowMs, updatedAtMs: nowMs });
  state.happenings.push({ atMs: nowMs, kind: "reviewed", review });
  const text = [review, ...review.comments].map(({ body }) => body).join("\n");
  notify(state, review.subject, { actor: review.author, text });
  announceReview(state, review, "submitted");
}

function announceReview(state: State, review: Review, action: string): void {
  const { subject } = review;
  subject.updatedAtMs = state.clock.now();
  announce(state, "pull_request_review", subject.repository, {
    action,
    review: reviewJson(state, review),
    pull_request: pullJson(state, subject),
  });
}

function addInline(state: State, review: Review, details: InlineDetails): ReviewThread {
  const thread = details.thread?.model ?? addThread(state, review.subject, details);
  const comment = register<InlineComment>(state, {
    type: "PullRequestReviewComment",
    ...newWords(state, "PRRC", restLogin(review.author), details.body),
    review,
    thread,
  });
  review.comments.push(comment);
  thread.comments.push(comment);
  return thread;
}

function addThread(state: State, pull: Pull, details: InlineDetails): ReviewThread {
  const { path = "src/index.ts", line = 1, startLine } = details;
  const thread = register<ReviewThread>(state, {
    type: "PullRequestReviewThread",
    ...identify(state, "PRRT"),
    subject: pull,
    commit: pull.head,
    path,
    line,
    startLine,
    diffHunk: details.diffHunk ?? `@@ -${line},0 +${line},1 @@\n+export {};`,
    isResolved: false,
    comments: [],
  });
  pull.threads.push(thread);
  return thread;
}

function threadActions(state: State, thread: ReviewThread): StubThread {
  const actions: StubThread = {
    model: thread,
    reply: (login, body) =>
      draftReview(state, thread.subject, login, { comments: [{ body, thread: actions }] }).submit(),
    resolve(): void {
      thread.isResolved = true;
      announce(state, "pull_request_review_thread", thread.subject.repository, {
        action: "resolved",
        pull_request: pullJson(state, thread.subject),
      });
    },
  };
  return actions;
}
