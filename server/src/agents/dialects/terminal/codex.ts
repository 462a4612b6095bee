import { join } from "node:path";
import type { Programs } from "../../../machine/programs.ts";
import type { Environment } from "../../../machine/run-program.ts";
import { fieldsOf, firstText } from "../dialect.ts";
import {
  listOf,
  parseRecord,
  readHookInput,
  readingRecords,
  reportingHooks,
  textOfParts,
} from "./hook-format.ts";
import type { AgentQueue, Entry, TerminalDialect } from "./terminal-dialect.ts";

/** A version with no queue, or a thread that is gone, has nothing of ours queued. */
const NO_QUEUE = /unknown variant|no rollout found/;

export const codexTerminal: TerminalDialect = {
  name: "codex",
  title: "Codex",
  oldestVersion: "0.172.0",
  reopen: ["resume"],
  extension: {
    kind: "settings",
    path: ({ CODEX_HOME, HOME = "" }) => join(CODEX_HOME || join(HOME, ".codex"), "hooks.json"),
    hooks: (command) =>
      reportingHooks(command, {
        events: ["SessionStart", "UserPromptSubmit", "Stop", "Interrupt", "SessionEnd"],
        toolEvents: ["PreToolUse", "PostToolUse"],
        tools: "Bash|mcp__.*",
        closingSeconds: 3,
      }),
  },
  notes: [
    'At its next start it says "Hooks need review". Trust them, or none will run.',
    "It can show an event only as your own message. The text says that you did not type it.",
  ],
  obstacle: (hookFile, read) =>
    read(join(hookFile, "../config.toml")).includes(`${hookFile}:post_tool_use:`)
      ? undefined
      : {
          detail: "It runs no hook until you trust it.",
          remedy: 'Start codex, and answer "Hooks need review".',
        },
  readHook: (input) => readHookInput(input, { shellTool: "Bash", reportsFailure: false }),
  wake: {
    by: "queue",
    queue: queueOf,
    heldElsewhere: /active.writer|in use by another Codex client/i,
  },
  readTranscript: readingRecords((record): Entry[] => {
    const { type, role, content, error } = fieldsOf(record.payload);
    if (record.type === "response_item") {
      if (type !== "message") return String(type).endsWith("_call") ? [{ kind: "called" }] : [];
      if (role !== "user" && role !== "assistant") return [];
      return [{ kind: role === "user" ? "prompt" : "said", text: textOfParts(content) }];
    }
    if (type === "turn_aborted") return [{ kind: "interrupted" }];
    if (type !== "task_complete") return [];
    const message = firstText(fieldsOf(error).message);
    if (message === undefined) return [{ kind: "ended" }];
    return [{ kind: "failed", error: { code: undefined, data: error }, message }];
  }),
  async findWorkdir(files, transcriptPath, { script, endedAt }) {
    let workdir: string | undefined;
    for await (const line of files.readLines(transcriptPath)) {
      if (!line.includes('"function_call"')) continue;
      const { timestamp, payload } = parseRecord(line);
      if (Date.parse(String(timestamp)) > endedAt) break;
      const given = parseRecord(String(fieldsOf(payload).arguments));
      if (firstText(given.cmd, given.command) === script) workdir = firstText(given.workdir);
    }
    return workdir;
  },
  movesToWorktree: true,
};

function queueOf(programs: Programs, env: Environment, threadId: string): AgentQueue {
  return {
    async add(text) {
      const args = ["queue", `--thread=${threadId}`, `--message=${text}`];
      const result = await programs.run({ command: "codex", args, env });
      if (result.outcome === "succeeded") return undefined;
      const isSure =
        result.outcome === "not-started" || /unrecognized|unexpected argument/.test(result.message);
      if (isSure) return result.message.split("\n")[0];
      throw new Error(result.message);
    },
    // Only its app server can take a message out of the queue.
    takeBack: (mark) =>
      programs.converse({ command: "codex", args: ["app-server"], env }, async (ask) => {
        const clientInfo = { name: "homeward", version: "1" };
        await ask("initialize", { clientInfo, capabilities: { experimentalApi: true } });
        const answer = await ask("thread/queue/list", { threadId }).catch((error: Error) => {
          if (!NO_QUEUE.test(error.message)) throw error;
        });
        for (const { id, input } of listOf(fieldsOf(answer).data))
          if (textOfParts(input).includes(mark))
            await ask("thread/queue/delete", { threadId, queuedSubmissionId: id });
      }),
  };
}
