import {
  editsOf,
  fieldsOf,
  type ShellCall,
  type ToolCall,
  textOfContent,
} from "../agents/dialects/dialect.ts";
import { patchOf } from "./bounded-json.ts";

/**
 * All that a call would do, for the person who decides on it. The title will not serve: it is the
 * agent's own summary, and can leave out what matters.
 */
export function describeCall(call: ToolCall, shell: ShellCall | undefined, cwd: string): string {
  const edits = editsOf(call);
  const paths = edits.length > 0 || shell ? [] : (call.locations ?? []).map(({ path }) => path);
  const diffs = edits.flatMap((edit) => [edit.path, patchOf(edit)]);
  const main = [...(shell ? [shell.script] : []), ...diffs, ...paths];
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
