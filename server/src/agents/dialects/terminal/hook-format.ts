// Claude Code's form of hooks and transcripts, which the other agents follow with changes.

import { resolve } from "node:path";
import { parseJson } from "@homeward/base";
import type { Files } from "../../../machine/files.ts";
import { fieldsOf, firstText } from "../dialect.ts";
import {
  DELIVERY_MARK,
  type Entry,
  type HookCall,
  type HookEvent,
  type HookGroup,
  type HookMode,
  type TerminalDialect,
} from "./terminal-dialect.ts";

type Fields = Readonly<Record<string, unknown>>;

/** Where one agent's hooks differ from another's. */
export interface HookFormat {
  shellTool: string;
  /** A failed command fires another event than a good one. */
  reportsFailure: boolean;
  /** The conversation's own directory, where `cwd` follows the agent's shell. */
  projectFolder?: string | undefined;
}

const EVENTS: Record<string, HookEvent["event"] | "prompt" | "before" | "after" | "failed"> = {
  SessionStart: "opened",
  UserPromptSubmit: "prompt",
  BeforeAgent: "prompt",
  PreToolUse: "before",
  BeforeTool: "before",
  PostToolUse: "after",
  AfterTool: "after",
  PostToolUseFailure: "failed",
  Stop: "stopped",
  StopFailure: "stopped",
  Interrupt: "stopped",
  AfterAgent: "stopped",
  SessionEnd: "closed",
};

export function readHookInput(input: Fields, format: HookFormat): HookEvent | undefined {
  const { session_id: conversationId, cwd, hook_event_name: name } = input;
  const kind = Object.hasOwn(EVENTS, String(name)) ? EVENTS[String(name)] : undefined;
  if (typeof conversationId !== "string" || typeof cwd !== "string" || !kind) return undefined;
  const place = {
    conversationId,
    cwd: format.projectFolder || cwd,
    transcriptPath: firstText(input.transcript_path) || undefined,
  };
  switch (kind) {
    case "prompt":
      return { ...place, event: isTyped(firstText(input.prompt) ?? "") ? "typed" : "working" };
    case "before":
    case "after":
    case "failed":
      return { ...place, event: "working", call: readCall(input, kind, cwd, format) };
    default:
      // A compaction can come in the middle of a turn.
      return input.source === "compact" ? undefined : { ...place, event: kind };
  }
}

function isTyped(prompt: string): boolean {
  return !(prompt === "" || prompt.includes(DELIVERY_MARK) || prompt.startsWith("<task-notif"));
}

function readCall(
  input: Fields,
  kind: "before" | "after" | "failed",
  cwd: string,
  { shellTool, reportsFailure }: HookFormat,
): HookCall {
  const { tool_input: given, tool_response: response = input.error ?? "" } = input;
  const { stdout, stderr, returnDisplay, llmContent } = fieldsOf(response);
  const output = typeof stdout === "string" ? `${stdout}\n${firstText(stderr) ?? ""}` : response;
  const args = fieldsOf(given);
  const script = input.tool_name === shellTool ? firstText(args.command) : undefined;
  const directory = resolve(cwd, firstText(args.directory, args.dir_path, args.workdir) ?? ".");
  const background = args.run_in_background === true || args.is_background === true;
  return {
    id: firstText(input.tool_use_id),
    tool: String(input.tool_name),
    ended: kind !== "before",
    input: given,
    output: firstText(output, returnDisplay, llmContent) ?? JSON.stringify(response),
    shell:
      script === undefined
        ? undefined
        : { script, directory, succeeded: kind === "after", reportsFailure, background },
  };
}

interface HookNames {
  events: string[];
  toolEvents: string[];
  /** Matches the shell, and the tools of MCP servers. */
  tools: string;
  /** For an agent that would give the hook of its close too little time to start. */
  closingSeconds?: number;
}

export function reportingHooks(
  command: (mode: HookMode) => string,
  { events, toolEvents, tools, closingSeconds }: HookNames,
): Record<string, HookGroup[]> {
  const run = (mode: HookMode, timeout?: number): HookGroup => ({
    hooks: [{ type: "command", command: command(mode), ...(timeout && { timeout }) }],
  });
  return Object.fromEntries([
    ...events.map((event) => [
      event,
      [run("report", event === "SessionEnd" ? closingSeconds : undefined)],
    ]),
    ...toolEvents.map((event) => [event, [{ matcher: tools, ...run("call") }]]),
  ]);
}

/** For a transcript with one JSON record on each line. */
export function readingRecords(
  read: (record: Fields) => Entry[],
): TerminalDialect["readTranscript"] {
  return async function* (files: Files, { path, fromByte }) {
    for await (const line of files.readLines(path, fromByte)) {
      const entries = read(parseRecord(line));
      // A text of ours in a record that we do not know did reach the program, and must not be sent again.
      if (entries.length === 0 && line.includes(DELIVERY_MARK))
        yield { kind: "queued", text: line };
      yield* entries;
    }
  };
}

/** The first line that is read, and the last, may be part of one. */
export function parseRecord(line: string): Fields {
  return fieldsOf(parseJson(line));
}

export function listOf(value: unknown): Fields[] {
  return Array.isArray(value) ? value.map(fieldsOf) : [];
}

/** The text of a message, which is either a string or a list of parts. */
export function textOfParts(content: unknown): string {
  const texts = listOf(content).flatMap(({ text, thought }) =>
    thought ? [] : (firstText(text) ?? []),
  );
  return firstText(content) ?? texts.join("\n");
}
