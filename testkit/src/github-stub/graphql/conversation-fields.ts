import { AUTHOR_ASSOCIATION, canPush, canSeeReview, inlineAuthor } from "../accounts.ts";
import { pageUrl } from "../addresses.ts";
import type {
  Account,
  Comment,
  InlineComment,
  QueueRemoval,
  RequestEvent,
  Review,
  ReviewThread,
  Subject,
} from "../model.ts";
import { isSince, timestamp } from "../time.ts";
import { type Context, connection, emptyConnection, type Fields, ordered } from "./fields.ts";

export const accountFields: Fields<Account> = {
  id: ({ login }) => `U_${login}`,
  login: ({ login }) => login,
  name: () => null,
};

const wordsFields: Fields<Subject | Comment | Review | InlineComment> = {
  id: (words) => words.nodeId,
  fullDatabaseId: (words) => String(words.id),
  databaseId: (words) => words.id,
  url: (words, _, { state }) => pageUrl(state.addresses, words),
  author: (words) => words.author,
  authorAssociation: () => AUTHOR_ASSOCIATION,
  viewerDidAuthor: (words, _, { caller }) => words.author?.login === caller.login,
  body: (words) => words.body,
  createdAt: (words) => timestamp(words.createdAtMs),
  updatedAt: (words) => timestamp(words.updatedAtMs),
  lastEditedAt: (words) => timestamp("lastEdit" in words ? words.lastEdit?.atMs : undefined),
  editor: (words) => ("lastEdit" in words ? words.lastEdit?.by : null),
  isMinimized: () => false,
  reactionGroups: () => [],
};

function showBody(words: Comment | Review, _: unknown, { exchange }: Context): string {
  exchange.shown.push({ fact: "words", words });
  return words.body;
}

const ITEM_TYPES: Record<(RequestEvent | QueueRemoval)["type"], string> = {
  RemovedFromMergeQueueEvent: "REMOVED_FROM_MERGE_QUEUE_EVENT",
  AssignedEvent: "ASSIGNED_EVENT",
  ReviewRequestedEvent: "REVIEW_REQUESTED_EVENT",
};

export const subjectFields: Fields<Subject> = {
  ...wordsFields,
  number: (subject) => subject.number,
  title: (subject) => subject.title,
  state: (subject) => subject.state,
  closed: (subject) => subject.state !== "OPEN",
  closedAt: (subject) => timestamp(subject.closedAtMs),
  stateReason: (subject) => (subject.state === "OPEN" ? null : "COMPLETED"),
  repository: (subject) => subject.repository,
  comments: (subject, args) => connection(ordered(subject.comments, args), args),
  timelineItems(subject, args): object {
    const events = [...subject.requests, ...(subject.type === "Issue" ? [] : subject.removals)]
      .filter((event) => args.itemTypes?.includes(ITEM_TYPES[event.type]) ?? true)
      .filter((event) => isSince(event.createdAtMs, args.since));
    return connection(events, args);
  },
  labels: emptyConnection,
  assignees: emptyConnection,
  milestone: () => null,
};

export const requestEventFields: Fields<RequestEvent> = {
  id: (event) => event.nodeId,
  actor: (event) => event.actor,
  createdAt: (event) => timestamp(event.createdAtMs),
  assignee: (event) => event.target,
  requestedReviewer: (event) => event.target,
};

export const removalFields: Fields<QueueRemoval> = {
  id: (removal) => removal.nodeId,
  createdAt: (removal) => timestamp(removal.createdAtMs),
  reason: (removal) => removal.reason,
  beforeCommit: (removal) => removal.beforeCommit,
};

export const commentFields: Fields<Comment> = { ...wordsFields, body: showBody };

export const reviewFields: Fields<Review> = {
  ...wordsFields,
  body: showBody,
  state: (review) => review.state,
  submittedAt: (review) => timestamp(review.submittedAtMs),
  commit: (review) => review.commit,
  pullRequest: (review) => review.subject,
  comments: (review, args) => connection(review.comments, args),
  authorCanPushToRepository: ({ subject, author }) =>
    author !== null && canPush(subject.repository, author.login),
};

function isOutdated(thread: ReviewThread): boolean {
  return thread.commit !== thread.subject.head;
}

/** A comment on code that has since changed keeps only its original line. */
const placeFields: Fields<ReviewThread> = {
  path: (thread) => thread.path,
  line: (thread) => (isOutdated(thread) ? null : thread.line),
  startLine: (thread) => (isOutdated(thread) ? null : thread.startLine),
  originalLine: (thread) => thread.line,
  originalStartLine: (thread) => thread.startLine,
  pullRequest: (thread) => thread.subject,
};

export function visibleComments(thread: ReviewThread, { caller }: Context): InlineComment[] {
  return thread.comments.filter((comment) => canSeeReview(caller, comment.review));
}

export const threadFields: Fields<ReviewThread> = {
  ...placeFields,
  id: (thread) => thread.nodeId,
  isResolved: (thread) => thread.isResolved,
  isOutdated,
  comments: (thread, args, context) => connection(visibleComments(thread, context), args),
};

const placeOfThread: Fields<InlineComment> = Object.fromEntries(
  Object.entries(placeFields).map(([name, read]) => [
    name,
    (comment, args, context) => read(comment.thread, args, context),
  ]),
);

export const inlineFields: Fields<InlineComment> = {
  ...wordsFields,
  ...placeOfThread,
  author: (comment) => inlineAuthor(comment.author),
  diffHunk: ({ thread }) => thread.diffHunk,
  outdated: ({ thread }) => isOutdated(thread),
  state: ({ review }) => (review.state === "PENDING" ? "PENDING" : "SUBMITTED"),
  publishedAt: ({ review }) => timestamp(review.submittedAtMs),
  pullRequestReview: ({ review }) => review,
  replyTo: (comment) =>
    comment.thread.comments[0] === comment ? null : comment.thread.comments[0],
};
