import { join } from "node:path";
import { fieldsOf } from "../dialect.ts";
import {
  listOf,
  readHookInput,
  readingRecords,
  reportingHooks,
  textOfParts,
} from "./hook-format.ts";
import type { Entry, TerminalDialect } from "./terminal-dialect.ts";

/** Unless told otherwise, it ends a hook after ten minutes. */
const WAIT_SECONDS = 7 * 24 * 60 * 60;
/** After about eight wakes in quick succession, it holds the next until the user types. */
const WAKE_GAP_MS = 15_000;

export const claudeTerminal: TerminalDialect = {
  name: "claude",
  title: "Claude Code",
  oldestVersion: "2.1.341",
  reopen: ["--resume"],
  extension: {
    kind: "settings",
    path: ({ CLAUDE_CONFIG_DIR, HOME = "" }) =>
      join(CLAUDE_CONFIG_DIR || join(HOME, ".claude"), "settings.json"),
    hooks(command, isRecent) {
      const ifRecent = (...events: string[]): string[] => (isRecent ? events : []);
      const hooks = reportingHooks(command, {
        events: [
          "SessionStart",
          "UserPromptSubmit",
          "Stop",
          "SessionEnd",
          ...ifRecent("StopFailure", "Interrupt"),
        ],
        toolEvents: ["PreToolUse", "PostToolUse", ...ifRecent("PostToolUseFailure")],
        tools: "Bash|mcp__.*",
        closingSeconds: 5,
      });
      // Its socket would wake it too, but presents the text as a teammate's request.
      const waiter = {
        type: "command",
        command: command("wait"),
        asyncRewake: true,
        timeout: WAIT_SECONDS,
        rewakeSummary: "Homeward brings news of a pull request",
        rewakeMessage: "From Homeward:",
      } as const;
      // An error and Esc both skip Stop, so a waiter begins with each turn as well.
      for (const event of ifRecent("SessionStart", "UserPromptSubmit", "Stop"))
        hooks[event]?.push({ hooks: [waiter] });
      return hooks;
    },
  },
  notes: [],
  obstacle: (hookFile, read) =>
    /"disableAllHooks"\s*:\s*true/.test(read(hookFile))
      ? {
          detail: "Its settings turn all hooks off.",
          remedy: `Take disableAllHooks out of ${hookFile}.`,
        }
      : undefined,
  oneAtATime: true,
  // A waiter would keep `claude -p`, and any other program built on the SDK, from ending.
  readHook: (input, env) =>
    env.CLAUDE_CODE_ENTRYPOINT?.startsWith("sdk")
      ? undefined
      : readHookInput(input, {
          shellTool: "Bash",
          reportsFailure: true,
          projectFolder: env.CLAUDE_PROJECT_DIR,
        }),
  wake: {
    by: "exit",
    gapMs: WAKE_GAP_MS,
    // It wraps the text in these tags, which a comment must not be able to close.
    quote: (text) => text.replace(/<(?=\s*\/?\s*(?:system-reminder|task-notification))/gi, "&lt;"),
  },
  readTranscript: readingRecords((record): Entry[] => {
    if (record.isSidechain || record.isCompactSummary) return [];
    const { content, stop_reason: stopReason, model } = fieldsOf(record.message);
    const text = textOfParts(content);
    switch (record.type) {
      case "queue-operation":
        return [{ kind: "queued", text: textOfParts(record.content) }];
      // A wake that joins a running turn.
      case "attachment": {
        const { type, prompt } = fieldsOf(record.attachment);
        if (type !== "queued_command") return [];
        return [{ kind: "prompt", text: textOfParts(prompt), joinsTurn: true }];
      }
      case "user":
        if (text.startsWith("[Request interrupted by user")) return [{ kind: "interrupted" }];
        return text === "" ? [] : [{ kind: "prompt", text }];
      case "assistant": {
        const error = { code: Number(record.apiErrorStatus), data: { errorKind: record.error } };
        if (record.isApiErrorMessage) return [{ kind: "failed", error, message: text }];
        if (listOf(content).some(({ type }) => type === "tool_use")) return [{ kind: "called" }];
        if (text === "" || model === "<synthetic>") return [];
        return [
          { kind: "said", text },
          ...(stopReason === "end_turn" ? [{ kind: "ended" } as const] : []),
        ];
      }
      default:
        return record.subtype === "turn_duration" ? [{ kind: "ended" }] : [];
    }
  }),
  movesToWorktree: true,
};
