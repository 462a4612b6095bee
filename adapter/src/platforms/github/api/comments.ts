import { z } from "zod";
import { type Answer, success } from "../../../pulls/forge/answer.ts";
import type { Comment } from "../../../pulls/forge/observation.ts";
import { isSince, timeShape } from "../../../pulls/forge/time.ts";
import { defineQuery, queryField } from "./graphql.ts";
import type { Http } from "./http.ts";
import { NEXT_PAGE, pageShape, readPages } from "./pages.ts";
import { ACTOR_FIELDS, actorShape } from "./users.ts";

export const COMMENT_FIELDS = `id fullDatabaseId author { ${ACTOR_FIELDS} } body url createdAt
  lastEditedAt editor { ${ACTOR_FIELDS} }`;

export const commentFields = z.object({
  id: z.string(),
  fullDatabaseId: z.union([z.string(), z.number()]),
  author: actorShape,
  body: z.string(),
  url: z.string(),
  createdAt: timeShape,
  lastEditedAt: timeShape.nullable(),
  editor: actorShape,
});

export function toComment(node: z.infer<typeof commentFields>): Comment {
  return {
    nodeId: node.id,
    databaseId: String(node.fullDatabaseId),
    author: node.author,
    body: node.body,
    url: node.url,
    createdAtMs: node.createdAt,
    edit: node.lastEditedAt === null ? undefined : { atMs: node.lastEditedAt, by: node.editor },
  };
}

const PAGE =
  "comments(first: $size, after: $cursor, orderBy: { field: UPDATED_AT, direction: DESC })";

const COMMENTS = defineQuery(`
  query Comments($id: ID!, $size: Int!, $cursor: String) {
    node(id: $id) {
      ... on PullRequest { ${PAGE} { ...Page } }
      ... on Issue { ${PAGE} { ...Page } }
    }
  }
  fragment Page on IssueCommentConnection { ${NEXT_PAGE} nodes { ${COMMENT_FIELDS} updatedAt } }`);

const commentsShape = z
  .object({ comments: pageShape(commentFields.extend({ updatedAt: timeShape })) })
  .transform(({ comments }) => comments);

/** Reads from the latest change back, so a long conversation costs no more than its new part. */
export async function readComments(
  http: Http,
  subjectId: string,
  sinceMs: number,
): Promise<Answer<Comment[]>> {
  const pages = await readPages({
    read: (page) => queryField(http, COMMENTS, { id: subjectId, ...page }, "node", commentsShape),
    isEnough: (comments) => comments.some(({ updatedAt }) => !isSince(updatedAt, sinceMs)),
  });
  if (!pages.ok) return pages;
  return success(
    pages.value
      .flat()
      .filter(({ createdAt, lastEditedAt }) => isSince(lastEditedAt ?? createdAt, sinceMs))
      .map(toComment)
      .sort((a, b) => a.createdAtMs - b.createdAtMs || Number(a.databaseId) - Number(b.databaseId)),
  );
}
