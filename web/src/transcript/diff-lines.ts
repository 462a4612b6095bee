import { structuredPatch } from "diff";
import type { Edit } from "./tool-call.ts";

/** Comparing costs the square of the difference, so a larger one is shown as a whole rewrite. */
const MAX_CHANGED_LINES = 1000;

/** An agent sends the whole file twice. A person needs the lines that differ. */
export function diffLines({ before, after, patch: given }: Edit): string[] {
  if (given !== undefined) return given.split("\n");
  const patch = structuredPatch("", "", before, after, "", "", {
    context: 3,
    maxEditLength: MAX_CHANGED_LINES,
  });
  if (patch === undefined) return [...marked("-", before), ...marked("+", after)];
  return patch.hunks.flatMap(({ oldStart, newStart, lines }) => [
    `@@ -${oldStart} +${newStart} @@`,
    ...lines,
  ]);
}

function marked(mark: string, text: string): string[] {
  return text === "" ? [] : text.split("\n").map((line) => mark + line);
}
