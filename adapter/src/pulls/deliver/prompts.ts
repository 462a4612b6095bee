import { counted } from "@homeward/base";
import type { ForgeWords } from "../forge/forge.ts";
import type { Subject } from "../forge/observation.ts";
import type { Said } from "../kinds/comment.ts";
import { describeSaid, speakerOf, wordsOf } from "../kinds/comment.ts";
import { type Transition, watchKind } from "../kinds/kinds.ts";
import { nameOf, titleOf, who } from "../kinds/quote.ts";
import { isBareVerdict, isLoneComment, VERDICTS } from "../kinds/review.ts";
import { type Draft, renderWithin, sizeOf } from "./layout.ts";

const MAX_BATCH_COMMENTS = 20;
/** What a prompt has room for, beside its own lines. */
const MAX_BATCH_LENGTH = 18_000;
/** The public lane posts one reply for each prompt, so it cannot send further ones. */
const MAX_PUBLIC_LENGTH = 150_000;

const REPEAT =
  "This is a repeat: an earlier try to deliver it did not finish. Check what is already done.";

interface Feedback {
  /** The user's `wakeInstructions`. */
  instructions?: string | undefined;
  isRepeat?: boolean;
  subject: Subject;
  head: string | undefined;
  showTitle: boolean;
  said: readonly Said[];
}

interface Alert {
  instructions?: string | undefined;
  isRepeat?: boolean;
  subject: Subject;
  showDetails: boolean;
  transition: Transition;
}

/** The prompt that brings comments or a review to a bound session. */
export function composeFeedback(
  forge: ForgeWords,
  { subject, head, showTitle, said, isRepeat, instructions }: Feedback,
): Draft {
  const hasThreads = said.some((each) => each.kind === "review" && each.review.comments.length > 0);
  return {
    headline: headline(forge, newsOf(said), subject, head),
    body: [
      ...(showTitle ? titleOf(subject) : []),
      ...said.flatMap((each) => describeSaid(each, showTitle)),
    ],
    closing: [
      ...(isRepeat ? [REPEAT] : []),
      staysHere(forge.name),
      ...(hasThreads ? [forge.howToReply(subject)] : []),
      ...fromTheUser(instructions),
    ],
  };
}

/** The prompt for a thread's channel session, whose reply is posted. */
export function composePublic(
  forge: ForgeWords,
  request: Omit<Feedback, "head"> & { viewer: string },
): string {
  const { subject, showTitle, viewer, said, isRepeat } = request;
  const draft = {
    headline: headline(forge, newsOf(said), subject, undefined),
    body: [
      ...(showTitle ? titleOf(subject) : []),
      ...said.flatMap((each) => describeSaid(each, showTitle)),
    ],
    closing: [
      ...(isRepeat ? [REPEAT] : []),
      `Your final reply is posted there as a comment by @${viewer}, for all its readers to see.`,
      "Do not post it yourself, and keep secrets and details of this machine out of it.",
      "If nothing needs saying, reply with exactly <no-reply/>",
    ],
  };
  return renderWithin(draft, MAX_PUBLIC_LENGTH);
}

/** The prompt for a watch event. Without `showDetails` it holds nothing that the PR's author chose. */
export function composeAlert(
  forge: ForgeWords,
  { subject, showDetails, transition, isRepeat, instructions }: Alert,
): Draft {
  const kind = watchKind(transition.kind);
  return {
    headline: headline(forge, kind.headline(transition), subject, transition.head),
    body: [
      ...(showDetails
        ? titleOf(subject)
        : ["", "The sender policy does not admit its author, so names and text are withheld."]),
      ...(kind.describe?.(transition, forge.checksUrl(subject), showDetails) ?? []),
    ],
    closing: [
      kind.advice,
      ...(isRepeat ? [REPEAT] : []),
      staysHere(forge.name),
      ...fromTheUser(instructions),
    ],
  };
}

/**
 * How many from the front go into one prompt. A review is never split, and shares one only if
 * it is a bare verdict after its own author's comments.
 */
export function batchSize(said: readonly Said[]): number {
  let size = 0;
  let length = 0;
  for (const each of said.slice(0, MAX_BATCH_COMMENTS)) {
    if (isWholeReview(each))
      return concludes(said.slice(0, size), each) ? size + 1 : Math.max(1, size);
    length += sizeOf(describeSaid(each, true));
    if (length > MAX_BATCH_LENGTH) break;
    size += 1;
  }
  return Math.max(1, size);
}

function headline(
  forge: ForgeWords,
  news: string,
  subject: Subject,
  head: string | undefined,
): string[] {
  return [
    `[${forge.name}] ${news}: ${(forge.nameOf ?? nameOf)(subject)}`,
    `Link: ${subject.url}`,
    ...(head === undefined ? [] : [`Head: ${head}`]),
  ];
}

function newsOf(said: readonly Said[]): string {
  const [first, last] = [said[0], said.at(-1)];
  if (last?.kind === "review" && concludes(said.slice(0, -1), last)) {
    return `New review by ${who(last.review.author)}, ${VERDICTS[last.review.verdict]}`;
  }
  if (first === undefined || said.length > 1) return counted(said.length, "new comment");
  if (wordsOf(first).isEdit) return `Edit by ${who(speakerOf(first))}`;
  const author = who(wordsOf(first).author);
  if (isWholeReview(first)) return `New review by ${author}`;
  const isComment = first.kind === "comment" || first.kind === "review";
  return isComment ? `New comment by ${author}` : `Request from ${author}`;
}

function concludes(comments: readonly Said[], next: Said): boolean {
  if (next.kind !== "review" || !isBareVerdict(next.review) || comments.length === 0) return false;
  return comments.every((each) => wordsOf(each).author.login === next.review.author.login);
}

function isWholeReview(said: Said): boolean {
  return said.kind === "review" && !isLoneComment(said.review);
}

function fromTheUser(instructions: string | undefined): string[] {
  return instructions ? ["", "Your user's standing instructions for such news:", instructions] : [];
}

function staysHere(forge: string): string {
  return `Your reply stays in this session and is not posted. To act on ${forge}, use your own tools.`;
}
