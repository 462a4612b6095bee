import type { CheckFailure, Comment, PrState, Review } from "./observation.ts";

/** Something that a person or a bot wrote or asked for. */
export type Said =
  | { kind: "comment"; comment: Comment }
  | { kind: "review"; review: Review }
  /** `comment` holds the subject's own body, with whoever acted as its author. */
  | { kind: "opened" | "review_requested" | "assigned"; comment: Comment };

/** A watch event: a change in a pull request's state. These never go to the public lane. */
export type Transition =
  /** `failures` is empty when the checks cannot be read; `moreFailures` counts those left out. */
  | { kind: "ci_failure"; head: string; failures: CheckFailure[]; moreFailures: number }
  | { kind: "ci_passed"; head: string }
  | { kind: "merge_conflict"; head: string; baseBranch: string }
  | { kind: "ready_to_merge"; head: string }
  | { kind: "head_change"; head: string; previousHead: string | undefined }
  | { kind: "state_change"; head: string; state: Exclude<PrState, "open"> };

export type EventContent = Said | Transition;

export const WATCH_KINDS = [
  "ci_failure",
  "merge_conflict",
  "head_change",
  "state_change",
  "ci_passed",
  "ready_to_merge",
] as const satisfies readonly Transition["kind"][];

export function isTransition(content: EventContent): content is Transition {
  return "head" in content;
}

/** The comment or review that carries the author, the time and the link. */
export function wordsOf(said: Said): Comment {
  return said.kind === "review" ? said.review : said.comment;
}

export function everyComment(said: Said): Comment[] {
  return said.kind === "review" ? [said.review, ...said.review.comments] : [said.comment];
}
