import { rollupContexts, rollupState } from "./ci.ts";
import type { Pull, Review } from "./model.ts";

const COMPUTATION_MS = 200;

/** Asking starts the computation, so the first to ask is told nothing. */
export function readConflicting(pull: Pull, nowMs: number): boolean | undefined {
  pull.mergeabilityKnownAtMs ??= nowMs + COMPUTATION_MS;
  return nowMs >= pull.mergeabilityKnownAtMs ? pull.conflicting : undefined;
}

/** Each reviewer's last review that took a side. */
export function standingReviews(pull: Pull): Review[] {
  const opinions = pull.reviews.filter(({ state }) => !["PENDING", "COMMENTED"].includes(state));
  return [...new Map(opinions.map((review) => [review.author?.login, review])).values()];
}

export function reviewDecision(pull: Pull): string | null {
  const states = standingReviews(pull).map((review) => review.state);
  if (states.includes("CHANGES_REQUESTED")) return "CHANGES_REQUESTED";
  if (states.includes("APPROVED")) return "APPROVED";
  return pull.needsApproval ? "REVIEW_REQUIRED" : null;
}

export function mergeState(pull: Pull, nowMs: number): string {
  const conflicting = readConflicting(pull, nowMs);
  if (conflicting === undefined) return "UNKNOWN";
  if (pull.isDraft) return "DRAFT";
  if (conflicting) return "DIRTY";
  if (pull.needsApproval && reviewDecision(pull) !== "APPROVED") return "BLOCKED";
  if (pull.isBehind) return "BEHIND";
  const isGreen = rollupContexts(pull.head).length === 0 || rollupState(pull.head) === "SUCCESS";
  return isGreen ? "CLEAN" : "UNSTABLE";
}
