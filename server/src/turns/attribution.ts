import type { AttributionSchema } from "@homeward/openapi";
import type { z } from "zod";
import { CLOCK_SKEW_MS } from "../limits.ts";
import type { Store } from "../store/store.ts";
import type { RecordedCall } from "../store/tool-call-store.ts";
import type { Posting } from "./posting.ts";

interface Comment {
  ids: readonly string[];
  texts: readonly string[];
}

/** Fewer letters than this, as in "test" or "fix it", turn up in a tool call by chance. */
const DISTINCTIVE_LETTERS = 16;
/** Agents append signatures and shells mangle what is long, so only the start is compared. */
const COMPARED_LETTERS = 200;

const TEA_BODY = /\btea (?:[^\s;&|]+ ){1,8}?#?\d+ ([^\n;&|<>]+?)(?= -|$|\d?>|[\n;&|<])/g;

/** Given the calls that were running when a comment was made, says whose words it is. */
export function attributeComment(
  comment: Comment,
  calls: readonly RecordedCall[],
): z.infer<typeof AttributionSchema> {
  const isHeldBy = matcherFor(comment);
  const author = calls.find((call) => isHeldBy(call.read()));
  if (author !== undefined) return { verdict: "agent", sessionId: author.sessionId };
  return { verdict: calls.every((call) => call.ended) ? "nobody" : "pending" };
}

function matcherFor({ ids, texts }: Comment): (posting: Posting) => boolean {
  const isDistinctive = (text: string): boolean => lettersOf(text).length >= DISTINCTIVE_LETTERS;
  const starts = texts
    .filter(isDistinctive)
    .map((text) => lettersOf(text).slice(0, COMPARED_LETTERS));
  const shortTexts = texts.filter((text) => !isDistinctive(text)).map((text) => text.trim());
  return ({ input, output }) => {
    const letters = lettersOf(input);
    return (
      ids.some((id) => holdsId(output, id)) ||
      starts.some((start) => letters.includes(start)) ||
      shortTexts.some((text) => holdsArgument(input, text) || isTeaBody(input, text))
    );
  };
}

/** A link to an inline comment ends in `discussion_r123`, so only digits may not touch an id. */
function holdsId(callText: string, id: string): boolean {
  return occurs(callText, id, (before, after) => !/\d$/.test(before) && !/^\w/.test(after));
}

/** As a whole value: in quotes, on a line of its own, or as the word after a flag for a body. */
function holdsArgument(callText: string, text: string): boolean {
  return occurs(
    callText.replaceAll("'\\''", "'").replaceAll('\\"', '"'),
    text,
    (before, after) =>
      (/(?:^|["'\n])$/.test(before) && /^(?:["'\n]|$)/.test(after)) ||
      (/(?:body[ =]|-b )$/.test(before) && /^(?:\s|$)/.test(after)),
  );
}

/** `tea` takes a body with no flag, as the words after the pull request's number. */
function isTeaBody(callText: string, text: string): boolean {
  return callText.matchAll(TEA_BODY).some(([, words = ""]) => words.trim() === text);
}

function occurs(
  text: string,
  part: string,
  fits: (before: string, after: string) => boolean,
): boolean {
  if (part === "") return false;
  for (let at = text.indexOf(part); at !== -1; at = text.indexOf(part, at + 1)) {
    const end = at + part.length;
    if (fits(text.slice(Math.max(0, at - 5), at), text.slice(end, end + 1))) return true;
  }
  return false;
}

/** What is left of a text however a shell or JSON quoted it. */
function lettersOf(text: string): string {
  return text.replace(/\\[nrt]|[^\p{L}\p{N}]/gu, "");
}

/** Whose words a comment is, by the tool calls that were running when it was made. */
export function traceComment(
  store: Store,
  comment: Comment,
  at: number,
): z.infer<typeof AttributionSchema> {
  // What the agents have just done may not be stored yet, and a verdict without it could be wrong.
  const calls = store.writeBehind.commit(() =>
    store.toolCalls.runningBetween(at - CLOCK_SKEW_MS, at + CLOCK_SKEW_MS),
  );
  return attributeComment(comment, calls);
}
