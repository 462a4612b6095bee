import { structuredPatch } from "diff";
import {
  type Edit,
  editsOf,
  fieldsOf,
  type ShellCall,
  type ToolCall,
  textOfContent,
} from "../agents/dialects/dialect.ts";

/** Comparing costs the square of the difference, so a larger one is shown as a whole rewrite. */
const MAX_CHANGED_LINES = 1000;

/**
 * All that a call would do, for the person who decides on it. The title will not serve: it is the
 * agent's own summary, and can leave out what matters.
 */
export function describeCall(call: ToolCall, shell: ShellCall | undefined, cwd: string): string {
  const edits = editsOf(call);
  const paths = edits.length > 0 || shell ? [] : (call.locations ?? []).map(({ path }) => path);
  const main = [...(shell ? [shell.script] : []), ...edits.flatMap(diffOf), ...paths];
  const shown = new Set([...main, ...edits.flatMap(Object.values), cwd, "", "false", "null"]);
  const { rawInput } = call;
  const input = typeof rawInput === "string" ? { input: rawInput } : fieldsOf(rawInput);
  const others = Object.entries(input)
    .filter(([name]) => !(shell && name === "command") && !(edits.length > 0 && name === "diff"))
    .map(([name, value]) => ({ name, text: asText(value) }))
    .filter(({ text }) => !shown.has(text))
    .map(({ name, text }) => `${name}: ${text}`);
  return [...main, ...others].join("\n") || textOfContent(call);
}

function asText(value: unknown): string {
  const single: unknown = Array.isArray(value) && value.length === 1 ? value[0] : value;
  return typeof single === "string" ? single : (JSON.stringify(single) ?? "");
}

function diffOf({ path, before, after }: Edit): string[] {
  const options = { context: 3, maxEditLength: MAX_CHANGED_LINES };
  const hunks = structuredPatch("", "", before, after, "", "", options)?.hunks;
  if (hunks === undefined) return [path, before.replace(/^/gm, "-"), after.replace(/^/gm, "+")];
  const lines = hunks.flatMap((hunk) => [
    `@@ -${hunk.oldStart} +${hunk.newStart} @@`,
    ...hunk.lines,
  ]);
  return [path, ...lines];
}
