import { SECOND_MS } from "@homeward/base";
import { isMarked } from "../../core/markdown-dialect.ts";
import { isViewer } from "../api/authors.ts";
import { type Said, wordsOf } from "../event-content.ts";
import { mentions } from "./mention.ts";

/** `batch`: one prompt together with the thread's other new comments. `single`: one of its own. */
type Lane = "single" | "batch";

interface LaneRules {
  viewer: string;
  /** The notification's, which belongs to the whole thread and not to its latest comment. */
  reason: string;
  reasonFilter: readonly string[] | undefined;
  requireMention: boolean | undefined;
}

const ONE_GO_MS = 5 * SECOND_MS;
const BATCH_REASONS = new Set(["author", "comment"]);
const REQUEST_REASONS = { review_requested: "review_requested", assigned: "assign" } as const;

export function passesFilter(reason: string, filter: LaneRules["reasonFilter"]): boolean {
  return filter === undefined || filter.includes(reason);
}

/** What the public lane takes of a thread's activity, and how. */
export function chooseLanes(activity: Said[], rules: LaneRules): { said: Said; lane: Lane }[] {
  const taken = activity.flatMap((said) => {
    const lane = laneOf(said, rules);
    return lane === undefined ? [] : [{ said, lane }];
  });
  return taken.filter(({ said }) => !taken.some((other) => repeats(other.said, said)));
}

/** A request carries the description, so opening and assigning in one go is answered once. */
function repeats(request: Said, opening: Said): boolean {
  if (opening.kind !== "opened") return false;
  if (request.kind !== "assigned" && request.kind !== "review_requested") return false;
  const [asked, opened] = [request.comment, opening.comment];
  return (
    asked.author.login === opened.author.login &&
    asked.createdAtMs - opened.createdAtMs <= ONE_GO_MS
  );
}

function laneOf(said: Said, rules: LaneRules): Lane | undefined {
  const { viewer, reason, reasonFilter, requireMention } = rules;
  const { author, body } = wordsOf(said);
  if (isViewer(author, viewer) || isMarked(body)) return undefined;
  if (said.kind === "review_requested" || said.kind === "assigned") {
    return passesFilter(REQUEST_REASONS[said.kind], reasonFilter) ? "single" : undefined;
  }

  const inline = said.kind === "review" ? said.review.comments : [];
  const text = [body, ...inline.map((comment) => comment.body)];
  if (text.every((each) => each.trim() === "")) return undefined;

  const isBatch = BATCH_REASONS.has(reason);
  // `mention` sticks to a thread for good, so it says nothing of any one comment.
  const needsMention = reason === "mention" || (requireMention ?? !isBatch);
  if (needsMention && !text.some((each) => mentions(each, viewer))) return undefined;
  return isBatch ? "batch" : "single";
}
