import { claude } from "../agents/dialects/claude.ts";
import { codex } from "../agents/dialects/codex.ts";
import { copilot } from "../agents/dialects/copilot.ts";
import { gemini } from "../agents/dialects/gemini.ts";
import { opencode } from "../agents/dialects/opencode.ts";
import { qwen } from "../agents/dialects/qwen.ts";

const kind = "execute";
const text = (words: string) => [{ type: "content", content: { type: "text", text: words } }];
const diff = (path, oldText, newText) => [{ type: "diff", path, oldText, newText }];
const byExit = (exitCode: number) => (exitCode === 0 ? "completed" : "failed");

/**
 * The updates in which each real agent reports a call. An agent asks for permission just before the
 * last of `shell`, with what `askToRun` gives, and with the last of `edit`.
 */
export const REPORTS = [
  {
    name: "Claude Code",
    dialect: claude,
    shell: (command, output, exitCode) => [
      { kind, status: "pending", title: "Terminal", rawInput: {} },
      { title: command, rawInput: { command }, content: text("Run it") },
      { status: byExit(exitCode), rawOutput: output, content: text(`\`\`\`\n${output}\n\`\`\``) },
    ],
    askToRun: (command) => ({ title: command, rawInput: { command } }),
    edit: (path, before, after) => [
      {
        title: "Write",
        rawInput: { file_path: path, content: after },
        content: diff(path, before, after),
      },
    ],
  },
  {
    name: "Codex",
    dialect: codex,
    shell: (command, output, exit_code) => [
      {
        kind,
        status: "in_progress",
        content: [{ type: "terminal", terminalId: "1" }],
        rawInput: { command: `/bin/bash -lc '${command.replaceAll("'", `'"'"'`)}'` },
      },
      { _meta: { terminal_output_delta: { data: output.slice(0, 10) } } },
      {
        status: byExit(exit_code),
        _meta: { terminal_output_delta: { data: output.slice(10) }, terminal_exit: { exit_code } },
      },
    ],
    askToRun: (command) => ({ title: command, rawInput: { command } }),
    edit: (path, before, after) => [
      { title: "Editing files", content: diff(path, before, after) },
      { title: "Edit files", locations: [{ path }] },
    ],
  },
  {
    name: "Gemini CLI",
    dialect: gemini,
    shell: (title, output) => [
      { kind, status: "pending", title, content: text("[in .] (Run it)") },
      { kind, status: "completed", title, content: text(output.replace(/.{80}(?=.)/g, "$&\n")) },
    ],
    askToRun: (title) => ({ kind, title }),
    edit: (path, before, after) => [{ title: "Writing", content: diff(path, before, after) }],
  },
  {
    name: "Qwen Code",
    dialect: qwen,
    shell: (command, output, exitCode) => [
      { kind, status: "pending", title: "Shell", rawInput: {} },
      { status: "in_progress", rawInput: { command, is_background: false } },
      {
        status: byExit(exitCode),
        rawOutput: { output, exitCode },
        content: text(`Command: ${command}`),
      },
    ],
    askToRun: (command) => ({ title: `${command} (Run it)`, rawInput: { command } }),
    edit: (path, before, after) => [
      { title: "WriteFile", rawInput: {} },
      { rawInput: { file_path: path, content: after }, content: diff(path, before, after) },
    ],
  },
  {
    name: "opencode",
    dialect: opencode,
    shell: (command, output, exit) => [
      { kind, status: "pending", title: "bash", rawInput: {} },
      { status: "in_progress", title: command, rawInput: { command } },
      { status: "completed", rawOutput: { output, metadata: { exit } } },
    ],
    askToRun: (command) => ({ title: command, rawInput: { command } }),
    edit: (path, before, after) => [
      { title: "write", rawInput: { filePath: path, content: after } },
      { rawInput: { filepath: path, diff: "Index: …" }, content: diff(path, before, after) },
    ],
  },
  {
    name: "Copilot",
    dialect: copilot,
    shell: (command, output, exitCode) => [
      { kind, status: "pending", title: "Run it", rawInput: { command } },
      {
        status: "completed",
        content: text(`${output}<shellId: 0 completed with exit code ${exitCode}>`),
        rawOutput: { content: output, contents: [{ exitCode }] },
      },
    ],
    askToRun: (command) => ({ title: "Run it", rawInput: { command, commands: [command] } }),
    edit: (path, before, after) => [
      { rawInput: { path, file_text: after }, content: diff(path, before, after) },
      { title: "Create file", rawInput: { fileName: path, diff: "diff --git …" } },
    ],
  },
];

/** Sends the updates of one call. */
export function report(turn, updates: object[], toolCallId = "call") {
  for (const update of updates) {
    turn.update({ sessionUpdate: "tool_call_update", toolCallId, ...update });
  }
}
