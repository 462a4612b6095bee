import { join } from "node:path";
import { fieldsOf, firstText } from "../dialect.ts";
import {
  listOf,
  readHookInput,
  readingRecords,
  reportingHooks,
  textOfParts,
} from "./hook-format.ts";
import type { Entry, TerminalDialect } from "./terminal-dialect.ts";

export const qwenTerminal: TerminalDialect = {
  name: "qwen",
  title: "Qwen Code",
  oldestVersion: "0.24.4",
  reopen: ["--resume"],
  extension: {
    kind: "settings",
    path: ({ QWEN_HOME, HOME = "" }) => join(QWEN_HOME || join(HOME, ".qwen"), "settings.json"),
    hooks: (command) =>
      reportingHooks(command, {
        events: ["SessionStart", "UserPromptSubmit", "Stop", "StopFailure", "SessionEnd"],
        toolEvents: ["PreToolUse", "PostToolUse", "PostToolUseFailure"],
        tools: "run_shell_command|mcp__.*",
      }),
  },
  notes: [],
  // It submits an empty prompt after every tool call.
  readHook: (input) =>
    input.prompt === ""
      ? undefined
      : readHookInput(input, { shellTool: "run_shell_command", reportsFailure: true }),
  wake: {
    by: "socket",
    address: (env) => env.QWEN_CODE_MESSAGING_SOCKET || undefined,
    // With this token the text counts as the session's own process's, and as nobody's request.
    lines: ({ id, text }, conversationId, env) => [
      { msgV: 1, type: "auth", token: env.QWEN_CODE_MESSAGING_TOKEN },
      {
        msgV: 1,
        type: "user",
        msgId: id,
        toSessionId: conversationId,
        message: { role: "user", content: text },
      },
    ],
  },
  readTranscript: readingRecords((record): Entry[] => {
    const { parts } = fieldsOf(record.message);
    const text = textOfParts(parts);
    if (record.type === "user") {
      // Esc leaves no record. The next thing that the user types shows that the turn was over.
      const isNewTurn = record.provenance === "real_user" && record.subtype === undefined;
      return [...(isNewTurn ? [{ kind: "interrupted" } as const] : []), { kind: "prompt", text }];
    }
    if (record.type === "assistant") {
      if (listOf(parts).some(({ functionCall }) => functionCall)) return [{ kind: "called" }];
      return [{ kind: "said", text }, { kind: "ended" }];
    }
    const event = fieldsOf(fieldsOf(record.systemPayload).uiEvent);
    if (event["event.name"] !== "qwen-code.api_error") return [];
    const error = { code: Number(event.status_code), data: undefined };
    return [
      { kind: "failed", error, message: firstText(event.error_message) ?? "", mayRetry: true },
    ];
  }),
  movesToWorktree: false,
};
