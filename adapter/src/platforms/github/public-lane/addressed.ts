import { SECOND_MS } from "@homeward/base";
import { isMarked } from "../../../chat/outbox/dialect.ts";
import { isViewer } from "../../../pulls/forge/forge.ts";
import { type Said, wordsOf } from "../../../pulls/kinds/comment.ts";

/** `batch`: one prompt together with the thread's other new comments. `single`: one of its own. */
type Grouping = "single" | "batch";

interface Rules {
  viewer: string;
  /** The notification's, which belongs to the whole thread and not to its latest comment. */
  reason: string;
  reasonFilter: readonly string[] | undefined;
  requireMention: boolean | undefined;
}

const ONE_GO_MS = 5 * SECOND_MS;
const BATCH_REASONS = new Set(["author", "comment"]);
const REQUEST_REASONS = { review_requested: "review_requested", assigned: "assign" } as const;
/** Code and quotations, where a login is shown or repeated but nobody is being addressed. */
const NOT_ADDRESSED = /^ {0,3}(```|~~~)[\s\S]*?(^ {0,3}\1|$(?![\s\S]))|`[^`\n]+`|^ {0,3}>.*/gm;

/** Not an e-mail address, a path, a longer login or a team. */
const MENTION = /(?<![\w/@.-])@([\w-]+)(?![\w/-])/g;

export function passesFilter(reason: string, filter: Rules["reasonFilter"]): boolean {
  return filter === undefined || filter.includes(reason);
}

/** What the public lane takes of a thread's activity, and how. */
export function chooseAddressed(
  activity: Said[],
  rules: Rules,
): { said: Said; grouping: Grouping }[] {
  const taken = activity.flatMap((said) => {
    const grouping = groupingOf(said, rules);
    return grouping === undefined ? [] : [{ said, grouping }];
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

function groupingOf(said: Said, rules: Rules): Grouping | undefined {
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

export function mentions(body: string, login: string): boolean {
  const addressed = [...body.replace(NOT_ADDRESSED, " ").matchAll(MENTION)];
  return addressed.some(([, name]) => name?.toLowerCase() === login.toLowerCase());
}

export function withoutMention(body: string, login: string): string {
  return body
    .replace(MENTION, (mention, name: string) =>
      name.toLowerCase() === login.toLowerCase() ? "" : mention,
    )
    .trim();
}
