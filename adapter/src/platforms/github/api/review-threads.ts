import { z } from "zod";
import { type Answer, success } from "../../../pulls/forge/answer.ts";
import type { InlineComment } from "../../../pulls/forge/observation.ts";
import { readNodes } from "./batches.ts";
import { COMMENT_FIELDS, commentFields, toComment } from "./comments.ts";
import { defineQuery, queryField } from "./graphql.ts";
import type { Http } from "./http.ts";
import { NEXT_PAGE, pageShape, readPages } from "./pages.ts";

const COMMENT_PAGE = `
  fragment CommentPage on PullRequestReviewCommentConnection {
    ${NEXT_PAGE}
    nodes {
      ${COMMENT_FIELDS}
      state path line originalLine startLine originalStartLine diffHunk pullRequestReview { id }
    }
  }`;

const THREADS = defineQuery(`
  query ReviewThreads($id: ID!, $size: Int!, $cursor: String) {
    node(id: $id) {
      ... on PullRequest {
        reviewThreads(first: $size, after: $cursor) {
          ${NEXT_PAGE}
          nodes { id comments(first: 20) { ...CommentPage } }
        }
      }
    }
  } ${COMMENT_PAGE}`);

const THREAD_COMMENTS = defineQuery(`
  query ThreadComments($id: ID!, $size: Int!, $cursor: String) {
    node(id: $id) {
      ... on PullRequestReviewThread { comments(first: $size, after: $cursor) { ...CommentPage } }
    }
  } ${COMMENT_PAGE}`);

const RESOLVED_THREADS = defineQuery(`
  query ResolvedThreads($ids: [ID!]!) {
    nodes(ids: $ids) { ... on PullRequestReviewThread { isResolved } }
  }`);

const lineShape = z.number().nullable();

const threadCommentFields = commentFields.extend({
  state: z.string(),
  path: z.string(),
  line: lineShape,
  originalLine: lineShape,
  startLine: lineShape,
  originalStartLine: lineShape,
  diffHunk: z.string(),
  pullRequestReview: z.object({ id: z.string() }).nullable(),
});

type ThreadComment = z.infer<typeof threadCommentFields>;

const commentPageShape = pageShape(threadCommentFields);
const threadsShape = z
  .object({ reviewThreads: pageShape(z.object({ id: z.string(), comments: commentPageShape })) })
  .transform(({ reviewThreads }) => reviewThreads);
const threadCommentsShape = z
  .object({ comments: commentPageShape })
  .transform(({ comments }) => comments);
const resolvedShape = z.object({ isResolved: z.boolean() });

/** The inline comments of those reviews, by review. Only a thread knows which comments it holds. */
export async function readInlineComments(
  http: Http,
  pullId: string,
  reviewIds: ReadonlySet<string>,
): Promise<Answer<Map<string, InlineComment[]>>> {
  const byReview = new Map([...reviewIds].map((id): [string, InlineComment[]] => [id, []]));
  if (byReview.size === 0) return success(byReview);

  const threads = await readPages({
    read: (page) => queryField(http, THREADS, { id: pullId, ...page }, "node", threadsShape),
  });
  if (!threads.ok) return threads;

  for (const { id, comments } of threads.value.flat()) {
    const pages = await readPages({
      first: comments,
      read: (page) =>
        queryField(http, THREAD_COMMENTS, { id, ...page }, "node", threadCommentsShape),
    });
    if (!pages.ok) return pages;
    const published = pages.value.flat().filter(({ state }) => state !== "PENDING");
    published.forEach((comment, index) => {
      const ofItsReview = byReview.get(comment.pullRequestReview?.id ?? "");
      ofItsReview?.push(toInlineComment(comment, id, published.slice(0, index)));
    });
  }
  return success(byReview);
}

export async function readResolvedThreads(
  http: Http,
  threadIds: readonly string[],
): Promise<Answer<string[]>> {
  const threads = await Promise.all(readNodes(http, RESOLVED_THREADS, threadIds, resolvedShape));
  // A thread that cannot be found may only be out of reach, so it does not count as resolved.
  const failed = threads.filter((thread) => !thread.ok).find(({ cause }) => cause !== "missing");
  if (failed) return failed;
  const resolved = threads.map((thread) => thread.ok && thread.value.isResolved);
  return success(threadIds.filter((_, index) => resolved[index]));
}

function toInlineComment(
  comment: ThreadComment,
  threadId: string,
  earlier: ThreadComment[],
): InlineComment {
  // Once later commits change its lines, a comment has only the numbers that it was written on.
  const isOutdated = comment.line === null;
  return {
    ...toComment(comment),
    path: comment.path,
    line: (isOutdated ? comment.originalLine : comment.line) ?? undefined,
    startLine: (isOutdated ? comment.originalStartLine : comment.startLine) ?? undefined,
    diffHunk: comment.diffHunk,
    threadId,
    replyToId: String((earlier[0] ?? comment).fullDatabaseId),
    answers: earlier.map(toComment).map(({ author, body, edit }) => ({ author, body, edit })),
  };
}
