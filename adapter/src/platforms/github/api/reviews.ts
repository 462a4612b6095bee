import { z } from "zod";
import { type Answer, success } from "../../../pulls/forge/answer.ts";
import type { Review } from "../../../pulls/forge/observation.ts";
import { isSince, timeShape } from "../../../pulls/forge/time.ts";
import { COMMENT_FIELDS, commentFields, toComment } from "./comments.ts";
import { defineQuery, queryField } from "./graphql.ts";
import type { Http } from "./http.ts";
import { NEXT_PAGE, pageShape, readPages } from "./pages.ts";
import { readInlineComments } from "./review-threads.ts";

/** Every state but `PENDING`, which the token of the draft's author can see. */
export const SUBMITTED_STATES = "[APPROVED, CHANGES_REQUESTED, COMMENTED, DISMISSED]";

const VERDICTS = {
  APPROVED: "approved",
  CHANGES_REQUESTED: "changes_requested",
  COMMENTED: "commented",
  DISMISSED: "dismissed",
} as const;

const REVIEWS = defineQuery(`
  query Reviews($id: ID!, $size: Int!, $cursor: String) {
    node(id: $id) {
      ... on PullRequest {
        reviews(first: $size, after: $cursor, states: ${SUBMITTED_STATES}) {
          ${NEXT_PAGE}
          nodes { ${COMMENT_FIELDS} state submittedAt comments(first: 100) { nodes { lastEditedAt } } }
        }
      }
    }
  }`);

const reviewFields = commentFields.extend({
  state: z.enum(["APPROVED", "CHANGES_REQUESTED", "COMMENTED", "DISMISSED"]),
  submittedAt: timeShape,
  comments: z.object({ nodes: z.array(commentFields.pick({ lastEditedAt: true })) }),
});

const reviewsShape = z
  .object({ reviews: pageShape(reviewFields) })
  .transform(({ reviews }) => reviews);

/** Reviews are listed in the order in which they were begun, so a new one can be on any page. */
export async function readReviews(
  http: Http,
  pullId: string,
  sinceMs: number,
  isKnown: (nodeId: string) => boolean,
): Promise<Answer<Review[]>> {
  const pages = await readPages({
    read: (page) => queryField(http, REVIEWS, { id: pullId, ...page }, "node", reviewsShape),
  });
  if (!pages.ok) return pages;
  const isEdited = (review: z.infer<typeof reviewFields>): boolean =>
    [review, ...review.comments.nodes].some(
      ({ lastEditedAt }) => lastEditedAt !== null && isSince(lastEditedAt, sinceMs),
    );
  const fresh = pages.value
    .flat()
    .filter(
      (review) => (isSince(review.submittedAt, sinceMs) && !isKnown(review.id)) || isEdited(review),
    )
    .sort((a, b) => a.submittedAt - b.submittedAt);

  const withComments = fresh.filter(({ comments }) => comments.nodes.length > 0);
  const inline = await readInlineComments(http, pullId, new Set(withComments.map(({ id }) => id)));
  if (!inline.ok) return inline;

  return success(
    fresh.map((review) => ({
      ...toComment(review),
      createdAtMs: review.submittedAt,
      verdict: VERDICTS[review.state],
      comments: inline.value.get(review.id) ?? [],
    })),
  );
}
