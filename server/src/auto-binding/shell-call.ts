import { resolve } from "node:path";
import { z } from "zod";

/** A tool call, with each of its updates laid over the earlier ones. */
export interface ToolCall {
  toolCallId: string;
  status?: string | null;
  rawInput?: unknown;
  rawOutput?: unknown;
  content?: unknown;
}

/** A foreground shell call that ended well. */
interface ShellCall {
  script: string;
  cwd: string;
  output: string;
}

/** ACP leaves a tool's input and output to each agent, so these hold every agent's names. */
const shellInput = z.object({
  command: z.union([z.string(), z.array(z.string())]),
  directory: z.string().nullish(),
  cwd: z.string().nullish(),
  workdir: z.string().nullish(),
  is_background: z.literal(false).nullish(),
  run_in_background: z.literal(false).nullish(),
});
const OUTPUT_FIELDS = ["output", "stdout", "aggregated_output"];
const EXIT_CODE_FIELDS = ["exitCode", "exit_code"];
const textBlock = z.object({ content: z.object({ text: z.string() }) });

/** Qwen Code sends a call's input in one update, and an empty one before it. */
export function mergeToolCall(known: ToolCall | undefined, update: ToolCall): ToolCall {
  const given = Object.entries(update).filter(
    ([, value]) => value !== undefined && value !== null && JSON.stringify(value) !== "{}",
  );
  return { ...known, ...Object.fromEntries(given), toolCallId: update.toolCallId };
}

export function readShellCall(call: ToolCall, sessionCwd: string): ShellCall | undefined {
  const input = shellInput.safeParse(call.rawInput).data;
  const result = z.record(z.string(), z.unknown()).safeParse(call.rawOutput).data ?? {};
  const exitedWell = EXIT_CODE_FIELDS.every((name) => !(name in result) || result[name] === 0);
  if (input === undefined || call.status !== "completed" || !exitedWell) return undefined;
  return {
    script: scriptOf(input.command),
    cwd: resolve(sessionCwd, input.directory ?? input.cwd ?? input.workdir ?? "."),
    output: outputOf(call, result),
  };
}

/** Codex reports the argument list with which it started the shell. */
function scriptOf(command: string | string[]): string {
  if (typeof command === "string") return command;
  const [, flag = "", script] = command;
  if (/^-l?c$/.test(flag) && script !== undefined) return script;
  return command.map((word) => (/^[\w./=-]+$/.test(word) ? word : "''")).join(" ");
}

/** The content is for display and can repeat the command, so it is the last resort. */
function outputOf(call: ToolCall, result: Record<string, unknown>): string {
  const raw = [call.rawOutput, ...OUTPUT_FIELDS.map((name) => result[name])];
  const texts = raw.filter((value) => typeof value === "string");
  if (texts.length > 0) return texts.join("\n");
  const blocks: unknown[] = Array.isArray(call.content) ? call.content : [];
  return blocks.map((block) => textBlock.safeParse(block).data?.content.text ?? "").join("\n");
}
