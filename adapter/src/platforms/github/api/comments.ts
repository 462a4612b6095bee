import { z } from "zod";
import { type Answer, success } from "../../../pulls/forge/answer.ts";
import type { Comment } from "../../../pulls/forge/observation.ts";
import { isSince } from "../../../pulls/forge/time.ts";
import { defineQuery, queryField } from "./graphql.ts";
import type { Http } from "./http.ts";
import { PREVIOUS_PAGE, pageShape, readPages } from "./pages.ts";
import { timeShape } from "./subjects.ts";
import { ACTOR_FIELDS, actorShape } from "./users.ts";

export const COMMENT_FIELDS = `id fullDatabaseId author { ${ACTOR_FIELDS} } body url createdAt`;

export const commentFields = z.object({
  id: z.string(),
  fullDatabaseId: z.union([z.string(), z.number()]),
  author: actorShape,
  body: z.string(),
  url: z.string(),
  createdAt: timeShape,
});

export function toComment(node: z.infer<typeof commentFields>): Comment {
  return {
    nodeId: node.id,
    databaseId: String(node.fullDatabaseId),
    author: node.author,
    body: node.body,
    url: node.url,
    createdAtMs: node.createdAt,
  };
}

const COMMENTS = defineQuery(`
  query Comments($id: ID!, $size: Int!, $cursor: String) {
    node(id: $id) {
      ... on PullRequest { comments(last: $size, before: $cursor) { ...Page } }
      ... on Issue { comments(last: $size, before: $cursor) { ...Page } }
    }
  }
  fragment Page on IssueCommentConnection { ${PREVIOUS_PAGE} nodes { ${COMMENT_FIELDS} } }`);

const commentsShape = z
  .object({ comments: pageShape(commentFields.transform(toComment)) })
  .transform(({ comments }) => comments);

/** Reads from the newest back, so a long conversation costs no more than its new part. */
export async function readComments(
  http: Http,
  subjectId: string,
  sinceMs: number,
): Promise<Answer<Comment[]>> {
  const isNew = (comment: Comment): boolean => isSince(comment.createdAtMs, sinceMs);
  const pages = await readPages({
    read: (page) => queryField(http, COMMENTS, { id: subjectId, ...page }, "node", commentsShape),
    isEnough: (comments) => !comments.every(isNew),
  });
  return pages.ok ? success(pages.value.reverse().flat().filter(isNew)) : pages;
}
