import { canSeeReview } from "../accounts.ts";
import { type Call, notFound, type Route } from "../call.ts";
import { inlineJson, pullJson, reviewJson } from "../json.ts";
import { mergeState, readConflicting } from "../mergeability.ts";
import type { Pull } from "../model.ts";
import { isSince } from "../time.ts";
import { conditional, paged } from "./paging.ts";
import { onSubject } from "./repository-route.ts";

function onPull(path: string, answer: (call: Call, pull: Pull) => Response): Route {
  return onSubject("get", `/pulls/:number${path}`, (call, subject) =>
    subject.type === "PullRequest" ? answer(call, subject) : notFound(),
  );
}

function getPull(call: Call, pull: Pull): Response {
  const { state, exchange } = call;
  const conflicting = readConflicting(pull, state.clock.now());
  exchange.shown.push({ fact: "state", pull, state: pull.state });
  exchange.shown.push({ fact: "head", pull, head: pull.head.oid });
  if (conflicting !== undefined) exchange.shown.push({ fact: "conflict", pull, conflicting });
  return conditional(call, {
    ...pullJson(state, pull),
    mergeable: conflicting === undefined ? null : !conflicting,
    mergeable_state: mergeState(pull, state.clock.now()).toLowerCase(),
  });
}

function listReviews(call: Call, pull: Pull): Response {
  const reviews = pull.reviews.filter((review) => canSeeReview(call.caller, review));
  return paged(call, reviews, (review) => {
    call.exchange.shown.push({ fact: "words", words: review });
    return reviewJson(call.state, review);
  });
}

function listInlineComments(call: Call, pull: Pull): Response {
  const since = call.url.searchParams.get("since");
  const comments = pull.reviews
    .filter((review) => canSeeReview(call.caller, review))
    .flatMap((review) => review.comments)
    .filter((comment) => isSince(comment.updatedAtMs, since));
  return paged(call, comments, (comment) => inlineJson(call.state, comment));
}

export const pullRoutes: Route[] = [
  onPull("", getPull),
  onPull("/reviews", listReviews),
  onPull("/comments", listInlineComments),
];
