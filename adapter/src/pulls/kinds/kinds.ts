import { behindBase } from "./behind-base.ts";
import { ciFailure } from "./ci-failure.ts";
import { ciPassed } from "./ci-passed.ts";
import type { Said } from "./comment.ts";
import { summarizeSaid } from "./comment.ts";
import { headChange } from "./head-change.ts";
import type { WatchKind } from "./kind.ts";
import { mergeConflict } from "./merge-conflict.ts";
import { readyToMerge } from "./ready-to-merge.ts";
import { stateChange } from "./state-change.ts";

/** The kinds of watch event, in the order in which one look raises them. */
const KINDS = {
  head_change: headChange,
  ci_failure: ciFailure,
  ci_passed: ciPassed,
  merge_conflict: mergeConflict,
  behind_base: behindBase,
  ready_to_merge: readyToMerge,
  state_change: stateChange,
};

/** A watch event: a change in a pull request's state. These never go to the public lane. */
export type Transition = Parameters<(typeof KINDS)[keyof typeof KINDS]["headline"]>[0];

export type EventContent = Said | Transition;

export const WATCH_KINDS = Object.keys(KINDS) as Transition["kind"][];

export function watchKind(name: Transition["kind"]): WatchKind<Transition> {
  return KINDS[name];
}

export function isTransition(content: EventContent): content is Transition {
  return "head" in content;
}

/** One line that tells a person which event this is. */
export function summarize(content: EventContent): string {
  return isTransition(content)
    ? watchKind(content.kind).summarize(content)
    : summarizeSaid(content);
}
