import { type Call, type Route, refuse } from "../call.ts";
import { commentJson, issueJson, userJson } from "../json.ts";
import type { RequestEvent, Subject } from "../model.ts";
import { addComment, newWords } from "../story/conversation.ts";
import { isSince, timestamp } from "../time.ts";
import { conditional, paged } from "./paging.ts";
import { onSubject } from "./repository-route.ts";

const MAX_BODY_CHARACTERS = 65_536;

/** `since` filters on the time of the last edit, so an edited comment comes again. */
function listComments(call: Call, subject: Subject): Response {
  const since = call.url.searchParams.get("since");
  const comments = subject.comments.filter((comment) => isSince(comment.updatedAtMs, since));
  return paged(call, comments, (comment) => {
    call.exchange.shown.push({ fact: "words", words: comment });
    return commentJson(call.state, comment);
  });
}

function postComment({ state, caller, body: { body } }: Call, subject: Subject): Response {
  if (typeof body !== "string" || body.trim() === "") return refuse(422, "Body cannot be blank");
  if ([...body].length > MAX_BODY_CHARACTERS) {
    return refuse(422, `Body is too long (maximum is ${MAX_BODY_CHARACTERS} characters)`);
  }
  const comment = addComment(state, subject, newWords(state, "IC", caller.login, body), true);
  return Response.json(commentJson(state, comment), { status: 201 });
}

function eventJson({ type, id, nodeId, actor, target, createdAtMs }: RequestEvent): object {
  const [by, whom] = [userJson(actor), userJson(target)];
  const details =
    type === "AssignedEvent"
      ? { event: "assigned", assigner: by, assignee: whom }
      : { event: "review_requested", review_requester: by, requested_reviewer: whom };
  return { id, node_id: nodeId, actor: by, created_at: timestamp(createdAtMs), ...details };
}

export const conversationRoutes: Route[] = [
  onSubject("get", "/issues/:number/comments", listComments),
  onSubject("post", "/issues/:number/comments", postComment),
  onSubject("get", "/issues/:number/events", (call, { requests }) =>
    paged(call, requests, eventJson),
  ),
  onSubject("get", "/issues/:number", (call, subject) =>
    conditional(call, issueJson(call.state, subject)),
  ),
];
