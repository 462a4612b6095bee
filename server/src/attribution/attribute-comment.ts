import type { AttributionSchema } from "@homeward/openapi";
import type { z } from "zod";
import type { RecordedCall } from "./tool-call-store.ts";

interface Comment {
  ids: readonly string[];
  texts: readonly string[];
}

/** Fewer letters than this, as in "test" or "fix it", turn up in a tool call by chance. */
const DISTINCTIVE_LETTERS = 16;
/** Agents append signatures and shells mangle what is long, so only the start is compared. */
const COMPARED_LETTERS = 200;

/** Given the calls that were running when a comment was made, says whose words it is. */
export function attributeComment(
  comment: Comment,
  calls: readonly RecordedCall[],
): z.infer<typeof AttributionSchema> {
  const isHeldBy = matcherFor(comment);
  const author = calls.find((call) => isHeldBy(call.readText()));
  if (author !== undefined) return { verdict: "agent", sessionId: author.sessionId };
  return { verdict: calls.every((call) => call.ended) ? "nobody" : "pending" };
}

function matcherFor({ ids, texts }: Comment): (callText: string) => boolean {
  const isDistinctive = (text: string): boolean => lettersOf(text).length >= DISTINCTIVE_LETTERS;
  const starts = texts
    .filter(isDistinctive)
    .map((text) => lettersOf(text).slice(0, COMPARED_LETTERS));
  const shortTexts = texts.filter((text) => !isDistinctive(text)).map((text) => text.trim());
  return (callText) => {
    const letters = lettersOf(callText);
    return (
      ids.some((id) => holdsId(callText, id)) ||
      starts.some((start) => letters.includes(start)) ||
      shortTexts.some((text) => holdsArgument(callText, text))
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
