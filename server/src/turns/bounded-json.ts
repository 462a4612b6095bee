import { structuredPatch } from "diff";
import { type Edit, fieldsOf, firstText } from "../agents/dialects/dialect.ts";
import { MAX_UPDATE_CHARACTERS } from "../limits.ts";

const CUT_STRING_CHARACTERS = MAX_UPDATE_CHARACTERS / 8;
/** Comparing costs the square of the difference, so a larger one is shown as a whole rewrite. */
const MAX_CHANGED_LINES = 1000;

/**
 * What an agent sent, as JSON of a size that may be stored. If it is too large its long strings are
 * cut, which keeps its shape. If that is not enough there is nothing.
 */
export function boundedJson(value: object): string | undefined {
  const whole = JSON.stringify(value);
  if (whole.length <= MAX_UPDATE_CHARACTERS) return whole;
  const cut = JSON.stringify(value, (_key, part) =>
    typeof part === "string" ? cutText(part, CUT_STRING_CHARACTERS) : withPatch(part),
  );
  return cut.length <= MAX_UPDATE_CHARACTERS ? cut : undefined;
}

export function cutText(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length).toWellFormed()}\n[${text.length - length} more characters were not kept.]`;
}

/** The lines that differ, with a few around them. */
export function patchOf({ before, after }: Omit<Edit, "path">): string {
  const options = { context: 3, maxEditLength: MAX_CHANGED_LINES };
  const hunks = structuredPatch("", "", before, after, "", "", options)?.hunks;
  if (hunks === undefined) return `${before.replace(/^/gm, "-")}\n${after.replace(/^/gm, "+")}`;
  return hunks
    .flatMap((hunk) => [`@@ -${hunk.oldStart} +${hunk.newStart} @@`, ...hunk.lines])
    .join("\n");
}

/** An edit holds its whole file twice, and once both are cut they may no longer differ. */
function withPatch(part: unknown): unknown {
  const { type, oldText, newText: after } = fieldsOf(part);
  if (type !== "diff" || typeof after !== "string") return part;
  const before = firstText(oldText) ?? "";
  if (Math.max(before.length, after.length) <= CUT_STRING_CHARACTERS) return part;
  return { ...fieldsOf(part), patch: patchOf({ before, after }) };
}
