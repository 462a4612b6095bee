import { join } from "node:path";
import { readHookInput, reportingHooks } from "./hook-format.ts";
import type { TerminalDialect } from "./terminal-dialect.ts";

export const geminiTerminal: TerminalDialect = {
  name: "gemini",
  title: "Gemini CLI",
  oldestVersion: "0.72.0",
  reopen: ["--resume"],
  extension: {
    kind: "settings",
    path: ({ GEMINI_CLI_HOME, HOME = "" }) =>
      join(GEMINI_CLI_HOME || HOME, ".gemini/settings.json"),
    hooks: (command) =>
      reportingHooks(command, {
        events: ["SessionStart", "BeforeAgent", "AfterAgent", "SessionEnd"],
        toolEvents: ["BeforeTool", "AfterTool"],
        tools: "run_shell_command|mcp_.*",
      }),
  },
  notes: ["It cannot be woken in place. A session gets its events once you have quit it."],
  readHook: (input) =>
    readHookInput(input, { shellTool: "run_shell_command", reportsFailure: false }),
  wake: undefined,
  async *readTranscript() {},
  movesToWorktree: false,
};
