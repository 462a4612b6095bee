import { join } from "node:path";
import { fieldsOf, firstText } from "../dialect.ts";
import { listOf, parseRecord, readHookInput, textOfParts } from "./hook-format.ts";
import { pluginSource } from "./opencode-plugin.ts";
import type { Entry, TerminalDialect } from "./terminal-dialect.ts";

/** It keeps all conversations in one database. Of a tool call's part, only the type is read. */
const MESSAGES = `
  SELECT data, (
    SELECT json_group_array(json_object('type', part.data ->> 'type',
      'text', iif(part.data ->> 'type' = 'text', part.data ->> 'text', NULL)) ORDER BY part.id)
    FROM part WHERE message_id = message.id
  ) AS parts
  FROM message WHERE session_id = ? ORDER BY time_created, id`;

export const opencodeTerminal: TerminalDialect = {
  name: "opencode",
  title: "opencode",
  oldestVersion: "1.19.5",
  reopen: ["--session"],
  extension: {
    kind: "plugin",
    path: ({ XDG_CONFIG_HOME, HOME = "" }) =>
      join(XDG_CONFIG_HOME || join(HOME, ".config"), "opencode/plugins/homeward.js"),
    source: pluginSource,
  },
  notes: ["It can show an event only as your own message. The text says that you did not type it."],
  readHook(input, { XDG_DATA_HOME, HOME = "" }) {
    const database = join(XDG_DATA_HOME || join(HOME, ".local/share"), "opencode/opencode.db");
    const format = { shellTool: "bash", reportsFailure: true };
    return readHookInput({ ...input, transcript_path: database }, format);
  },
  wake: { by: "exit", gapMs: 0, quote: (text) => text },
  async *readTranscript(files, { path, conversationId }) {
    for (const { data, parts } of await files.query(path, MESSAGES, conversationId))
      yield* entriesOf(parseRecord(String(data)), JSON.parse(String(parts)));
  },
  movesToWorktree: false,
};

function* entriesOf(message: Readonly<Record<string, unknown>>, parts: unknown): Iterable<Entry> {
  const text = textOfParts(parts);
  if (message.role === "user") return yield { kind: "prompt", text };
  if (message.error !== undefined) {
    const { name, data } = fieldsOf(message.error);
    if (name === "MessageAbortedError") return yield { kind: "interrupted" };
    const error = { code: Number(fieldsOf(data).statusCode), data: undefined };
    return yield { kind: "failed", error, message: firstText(fieldsOf(data).message, name) ?? "" };
  }
  // A compaction's summary is no answer.
  if (message.summary === true) return;
  if (listOf(parts).some(({ type }) => type === "tool")) return yield { kind: "called" };
  yield { kind: "said", text };
  if (message.finish !== undefined && message.finish !== "tool-calls") yield { kind: "ended" };
}
