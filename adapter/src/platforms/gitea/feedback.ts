import { isoTime } from "@homeward/base";
import { z } from "zod";
import { type Answer, success } from "../../pulls/forge/answer.ts";
import type { Comment, InlineComment, Review, Subject } from "../../pulls/forge/observation.ts";
import { isSince, timeShape } from "../../pulls/forge/time.ts";
import { type Client, listOf } from "./client.ts";
import { authorShape } from "./pulls.ts";

/** `PENDING` is a draft, which a site admin's token can see, and `REQUEST_REVIEW` only a request. */
const VERDICTS: Record<string, Review["verdict"] | undefined> = {
  APPROVED: "approved",
  REQUEST_CHANGES: "changes_requested",
  COMMENT: "commented",
};

const words = { id: z.number(), user: authorShape, body: z.string(), html_url: z.string() };

const commentShape = z.object({ ...words, created_at: timeShape, updated_at: timeShape });

const reviewShape = z.object({
  ...words,
  state: z.string(),
  official: z.boolean(),
  dismissed: z.boolean(),
  comments_count: z.number(),
  /** When the drafting began. */
  submitted_at: timeShape,
  /** When it was submitted, or else dismissed. */
  updated_at: timeShape,
});

const inlineShape = commentShape.extend({
  pull_request_review_id: z.number(),
  path: z.string(),
  /** The line in the new file, or 0. */
  position: z.number(),
  /** The line in the old file, or 0. */
  original_position: z.number(),
  diff_hunk: z.string(),
  resolver: z.unknown().optional(),
});

type ListedReview = z.output<typeof reviewShape>;
type Inline = z.output<typeof inlineShape>;

export async function readComments(
  client: Client,
  { repository, number }: Subject,
  sinceMs: number,
): Promise<Answer<Comment[]>> {
  // Gitea's `since` is by the last edit.
  const path = `/repos/${repository}/issues/${number}/comments?since=${isoTime(sinceMs)}`;
  const answer = await client.list(path, listOf(commentShape));
  if (!answer.ok) return answer;
  return success(answer.value.map((one) => ({ ...toComment(one), edit: editOf(one) })));
}

/** Gitea does not say who edited. Only its author can, or someone who may write to the repository. */
function editOf({ user, created_at, updated_at }: z.output<typeof commentShape>): Comment["edit"] {
  return updated_at > created_at ? { atMs: updated_at, by: user } : undefined;
}

export function readReviewList(
  client: Client,
  { repository, number }: Subject,
): Promise<Answer<ListedReview[]>> {
  return client.list(`/repos/${repository}/pulls/${number}/reviews`, listOf(reviewShape));
}

export async function readReviews(
  client: Client,
  subject: Subject,
  sinceMs: number,
  isKnown: (nodeId: string) => boolean,
): Promise<Answer<Review[]>> {
  const answer = await readSubmitted(client, subject);
  if (!answer.ok) return answer;
  const { reviews, inline } = answer.value;
  const byReview = Map.groupBy(inline, (comment) => comment.pull_request_review_id);
  const byLine = Map.groupBy(inline, lineOf);
  const place = (comment: Inline): InlineComment => ({
    ...toInline(comment, byLine.get(lineOf(comment)) ?? []),
    edit: editOf(comment),
  });
  return success(
    reviews
      .flatMap((review) => splitReview(review, byReview.get(review.id) ?? [], place))
      // More than an edit moves an inline comment's time, so only a stored text can show one.
      .filter(({ createdAtMs }) => isSince(createdAtMs, sinceMs))
      .filter(({ nodeId, comments }) => !isKnown(nodeId) || comments.some(({ edit }) => edit))
      .sort((one, other) => one.createdAtMs - other.createdAtMs),
  );
}

/** Only a thread's first comment says who resolved it, and that comment's id is the thread's. */
export async function readResolvedThreads(
  client: Client,
  subject: Subject,
  threadIds: readonly string[],
): Promise<Answer<string[]>> {
  const answer = await readSubmitted(client, subject);
  if (!answer.ok) return answer;
  const resolved = answer.value.inline.filter(({ resolver }) => resolver).map(({ id }) => `${id}`);
  return success(threadIds.filter((id) => resolved.includes(id)));
}

/**
 * Every review's comments are read, since a reply can join the oldest. Its `comments_count` does not
 * always show that: one comment deleted and one added leave it as it was.
 */
async function readSubmitted(
  client: Client,
  subject: Subject,
): Promise<Answer<{ reviews: ListedReview[]; inline: Inline[] }>> {
  const listed = await readReviewList(client, subject);
  if (!listed.ok) return listed;
  const reviews = listed.value.filter(({ state }) => VERDICTS[state]);
  const inline: Inline[] = [];
  for (const { id } of reviews.filter((review) => review.comments_count > 0)) {
    const path = `/repos/${subject.repository}/pulls/${subject.number}/reviews/${id}/comments`;
    const comments = await client.get(path, listOf(inlineShape));
    if (!comments.ok) return comments;
    inline.push(...comments.value);
  }
  return success({ reviews, inline: inline.sort((one, other) => one.id - other.id) });
}

/**
 * A reply from the web page joins the review that began the thread, whoever wrote it. Each becomes a
 * review of its own, so that it is news, and is gated by its own author.
 */
function splitReview(
  review: ListedReview,
  comments: Inline[],
  place: (comment: Inline) => InlineComment,
): Review[] {
  // Submitting makes the comment that the review's link points to, and comments' ids only grow.
  const [, submissionId] = /#issuecomment-(\d+)$/.exec(review.html_url) ?? [];
  const isReply = ({ id, user, created_at }: Inline): boolean =>
    user.login !== review.user.login ||
    (submissionId ? id > Number(submissionId) : created_at > review.updated_at);
  const replies = comments.filter(isReply).map(place);
  return [
    {
      ...toComment({
        ...review,
        created_at: review.dismissed ? review.submitted_at : review.updated_at,
      }),
      nodeId: `review-${review.id}`,
      verdict: review.dismissed ? "dismissed" : (VERDICTS[review.state] ?? "commented"),
      comments: comments.filter((comment) => !isReply(comment)).map(place),
    },
    ...replies.map((reply): Review => {
      const { databaseId, author, url, createdAtMs } = reply;
      const wrapper = { nodeId: `reply-${databaseId}`, databaseId, author, url, createdAtMs };
      return { ...wrapper, body: "", verdict: "commented", comments: [reply] };
    }),
  ];
}

/** Gitea has no threads, only comments on the same line. */
function lineOf({ path, position, original_position }: Inline): string {
  return `${position} ${original_position} ${path}`;
}

function toInline(comment: Inline, sameLine: Inline[]): InlineComment {
  // A later review can open the matter again on a line whose first thread is resolved.
  const first = sameLine.find(
    (one) => one.pull_request_review_id === comment.pull_request_review_id,
  );
  const threadId = `${(first ?? comment).id}`;
  return {
    ...toComment(comment),
    path: comment.path,
    line: comment.position || comment.original_position || undefined,
    startLine: undefined,
    diffHunk: comment.diff_hunk,
    threadId,
    replyToId: threadId,
    answers: sameLine
      .filter(({ id }) => id < comment.id)
      .map(({ user, body }) => ({ author: user, body })),
  };
}

function toComment(comment: z.output<typeof commentShape>): Comment {
  return {
    nodeId: `comment-${comment.id}`,
    // The bare number can be as small as 7, which would turn up in an agent's tool call by chance.
    databaseId: URL.parse(comment.html_url)?.hash.slice(1) ?? "",
    author: comment.user,
    body: comment.body,
    url: comment.html_url,
    createdAtMs: comment.created_at,
  };
}
