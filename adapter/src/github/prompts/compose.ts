import { type Part, renderPrompt } from "../../core/fence.ts";
import { type Said, type Transition, wordsOf } from "../event-content.ts";
import type { Subject } from "../observation.ts";
import { describeFailures } from "./ci-failure.ts";
import { count, lengthOf, nameOf, titleOf, who } from "./quote.ts";
import { isLoneComment } from "./review.ts";
import { describeSaid } from "./said.ts";

const MAX_BATCH_COMMENTS = 20;
const MAX_BATCH_LENGTH = 60_000;

const STAYS_HERE =
  "Your reply stays in this session and is not posted. To act on GitHub, use your own tools.";

const ADVICE: Record<Transition["kind"], string> = {
  ci_failure: "Find the cause, and fix it if this pull request is to blame.",
  ci_passed: "The failure reported earlier is gone.",
  merge_conflict: "Bring the branch up to date with its base, and resolve the conflict.",
  ready_to_merge: "This is news, not a request: merge it only if you were asked to.",
  head_change: "Fetch before you change this branch again.",
  state_change: "Do not push to it any more.",
};

interface Feedback {
  subject: Subject;
  head: string | undefined;
  showTitle: boolean;
  said: readonly Said[];
}

interface Alert {
  subject: Subject;
  showDetails: boolean;
  transition: Transition;
}

/** The prompt that brings comments or a review to a bound session. */
export function composeFeedback({ subject, head, showTitle, said }: Feedback): string {
  const hasThreads = said.some((each) => each.kind === "review" && each.review.comments.length > 0);
  const repliesPath = `/repos/${subject.repository}/pulls/${subject.number}/comments/ID/replies`;
  return renderPrompt(headline(summarize(said), subject, head), [
    ...(showTitle ? titleOf(subject) : []),
    ...said.flatMap((each) => describeSaid(each, showTitle)),
    "",
    STAYS_HERE,
    ...(hasThreads ? [`A reply in a thread is a POST to ${repliesPath}.`] : []),
  ]);
}

/** The prompt for a thread's channel session, whose reply is posted. */
export function composePublic(request: Omit<Feedback, "head"> & { viewer: string }): string {
  const { subject, showTitle, viewer, said } = request;
  return renderPrompt(headline(summarize(said), subject, undefined), [
    ...(showTitle ? titleOf(subject) : []),
    ...said.flatMap((each) => describeSaid(each, showTitle)),
    "",
    `Your final reply is posted there as a comment by @${viewer}, for all its readers to see.`,
    "Do not post it yourself, and keep secrets and details of this machine out of it.",
    "If nothing needs saying, reply with exactly <no-reply/>",
  ]);
}

/** The prompt for a watch event. Without `showDetails` it holds nothing that the PR's author chose. */
export function composeAlert({ subject, showDetails, transition }: Alert): string {
  const details = showDetails
    ? [...titleOf(subject), ...detailsOf(transition, subject)]
    : withoutDetails(transition, subject);
  return renderPrompt(headline(newsOf(transition), subject, transition.head), [
    ...details,
    "",
    ADVICE[transition.kind],
    STAYS_HERE,
  ]);
}

/** How many from the front go into one prompt. A review is never split, and never shares one. */
export function batchSize(said: readonly Said[]): number {
  let size = 0;
  let length = 0;
  for (const each of said.slice(0, MAX_BATCH_COMMENTS)) {
    if (isWholeReview(each)) break;
    length += lengthOf(describeSaid(each, true));
    if (length > MAX_BATCH_LENGTH) break;
    size += 1;
  }
  return Math.max(1, size);
}

function headline(news: string, subject: Subject, head: string | undefined): string[] {
  return [
    `[GitHub] ${news}: ${nameOf(subject)}`,
    `Link: ${subject.url}`,
    ...(head === undefined ? [] : [`Head: ${head}`]),
  ];
}

function summarize(said: readonly Said[]): string {
  const [first] = said;
  if (first === undefined || said.length > 1) return count(said.length, "new comment");
  const author = who(wordsOf(first).author);
  if (isWholeReview(first)) return `New review by ${author}`;
  const isComment = first.kind === "comment" || first.kind === "review";
  return isComment ? `New comment by ${author}` : `Request from ${author}`;
}

function isWholeReview(said: Said): boolean {
  return said.kind === "review" && !isLoneComment(said.review);
}

function newsOf(transition: Transition): string {
  switch (transition.kind) {
    case "ci_failure":
      return "CI failed";
    case "ci_passed":
      return "CI passed";
    case "merge_conflict":
      return "Merge conflict";
    case "ready_to_merge":
      return "Ready to merge";
    case "head_change":
      return transition.previousHead
        ? `New head, replacing ${transition.previousHead}`
        : "New head";
    case "state_change":
      return transition.state === "merged" ? "PR merged" : "PR closed without merging";
  }
}

function detailsOf(transition: Transition, { url }: Subject): Part[] {
  if (transition.kind === "ci_failure") return describeFailures(transition, `${url}/checks`);
  if (transition.kind !== "merge_conflict") return [];
  return ["", "Base branch:", { untrusted: transition.baseBranch }];
}

function withoutDetails(transition: Transition, { url }: Subject): Part[] {
  const parts = [
    "",
    "The sender policy does not admit its author, so names and text are withheld.",
  ];
  if (transition.kind !== "ci_failure") return parts;
  const total = transition.failures.length + transition.moreFailures;
  return [...parts, `${total > 0 ? count(total, "failed check") : "Checks"}: ${url}/checks`];
}
