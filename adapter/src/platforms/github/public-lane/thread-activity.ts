import { z } from "zod";
import { type Answer, success } from "../../../pulls/forge/answer.ts";
import type { Comment, Subject } from "../../../pulls/forge/observation.ts";
import { isSince, timeShape } from "../../../pulls/forge/time.ts";
import { type Said, wordsOf } from "../../../pulls/kinds/comment.ts";
import { defineQuery, queryField } from "../api/graphql.ts";
import { SUBJECT_FIELDS, subjectFields, toSubject } from "../api/subjects.ts";
import { ACTOR_FIELDS, actorShape } from "../api/users.ts";
import type { GitHub } from "../forge.ts";
import type { Thread } from "./notifications.ts";

const ASSIGNED = `
  ... on AssignedEvent { id createdAt actor { ${ACTOR_FIELDS} } assignee { ... on User { login } } }`;

const THREAD_SUBJECT = defineQuery(`
  query ThreadSubject($owner: String!, $name: String!, $number: Int!) {
    repository(owner: $owner, name: $name) {
      issueOrPullRequest(number: $number) {
        ... on Issue {
          ${SUBJECT_FIELDS} body
          timelineItems(last: 100, itemTypes: [ASSIGNED_EVENT]) { nodes { __typename ${ASSIGNED} } }
        }
        ... on PullRequest {
          ${SUBJECT_FIELDS} body
          timelineItems(last: 100, itemTypes: [ASSIGNED_EVENT, REVIEW_REQUESTED_EVENT]) {
            nodes {
              __typename ${ASSIGNED}
              ... on ReviewRequestedEvent {
                id createdAt actor { ${ACTOR_FIELDS} }
                requestedReviewer { __typename ... on User { login } }
              }
            }
          }
        }
      }
    }
  }`);

const askedShape = z.object({ __typename: z.string().optional(), login: z.string().optional() });

const requestShape = z.object({
  __typename: z.enum(["AssignedEvent", "ReviewRequestedEvent"]),
  id: z.string(),
  createdAt: timeShape,
  actor: actorShape,
  assignee: askedShape.nullish(),
  requestedReviewer: askedShape.nullish(),
});

type Request = z.infer<typeof requestShape>;

const foundShape = z.object({
  issueOrPullRequest: subjectFields.extend({
    body: z.string(),
    timelineItems: z.object({ nodes: z.array(requestShape) }),
  }),
});

interface Activity {
  subject: Subject;
  /** Oldest first. */
  said: Said[];
}

/** All that was written on the thread since `sinceMs`, and the latest request made of the viewer. */
export async function readActivity(
  api: GitHub,
  thread: Thread,
  viewer: string,
  sinceMs: number,
): Promise<Answer<Activity>> {
  const [owner, name] = thread.repository.split("/");
  const variables = { owner, name, number: thread.number };
  const found = await queryField(api.http, THREAD_SUBJECT, variables, "repository", foundShape);
  if (!found.ok) return found;
  const node = found.value.issueOrPullRequest;
  const subject = toSubject(node);

  const comments = await api.comments(subject, sinceMs);
  if (!comments.ok) return comments;
  const reviews =
    subject.type === "pull" ? await api.reviews(subject, sinceMs, () => false) : success([]);
  if (!reviews.ok) return reviews;

  const opening = openingOf(subject, node.body);
  const requests = node.timelineItems.nodes.filter((each) => asksViewer(each, viewer, thread));
  const said: Said[] = [
    { kind: "opened", comment: opening },
    ...latestOfEachKind(requests).map((request) => toSaid(request, opening)),
    ...comments.value.map((comment): Said => ({ kind: "comment", comment })),
    ...reviews.value.map((review): Said => ({ kind: "review", review })),
  ];
  const recent = said.filter((each) => isSince(wordsOf(each).createdAtMs, sinceMs));
  recent.sort((a, b) => wordsOf(a).createdAtMs - wordsOf(b).createdAtMs);
  return success({ subject, said: recent });
}

function openingOf({ nodeId, number, author, url, createdAtMs }: Subject, body: string): Comment {
  return { nodeId, databaseId: String(number), author, body, url, createdAtMs };
}

/** The timeline does not say who is in a team, but GitHub notifies only its members. */
function asksViewer(request: Request, viewer: string, { reason }: Thread): boolean {
  const asked = request.assignee ?? request.requestedReviewer;
  if (asked?.__typename === "Team") return reason === "review_requested";
  return asked?.login?.toLowerCase() === viewer.toLowerCase();
}

function latestOfEachKind(requests: Request[]): Request[] {
  return [...new Map(requests.map((request) => [request.__typename, request])).values()];
}

function toSaid({ __typename, id, actor, createdAt }: Request, opening: Comment): Said {
  return {
    kind: __typename === "AssignedEvent" ? "assigned" : "review_requested",
    comment: { ...opening, nodeId: id, author: actor, createdAtMs: createdAt },
  };
}
