import { expect, test } from "vitest";
import { findTerminalDialect } from "../agents/dialects/terminal/index.ts";
import { createMemoryMachine } from "../machine/memory-machine.ts";
import { progressOf } from "./progress.ts";

const mark = "[Homeward delivery abc";
const TEXT = `${mark}: CI failed.`;

async function progress(name: string, records: object[], hasStopped = false, isReopened = false) {
  const dialect = findTerminalDialect(name)!;
  const files = {
    ...createMemoryMachine().files,
    async *readLines() {
      yield* ['end of a line"}', ...records.map((record) => JSON.stringify(record)), '{"half'];
    },
  };
  const entries = await Array.fromAsync(
    dialect.readTranscript(files, { conversationId: "", path: "", fromByte: 0 }),
  );
  return progressOf(entries, { mark, dialect, hasStopped, isReopened, now: 0 });
}

const claudeSays = (text: string, more = {}) => ({
  type: "assistant",
  message: { content: [{ type: "text", text }], stop_reason: "end_turn" },
  ...more,
});

test("neither a compaction nor a subagent's answer ends Claude Code's turn", async () => {
  const records = [
    { type: "attachment", attachment: { type: "queued_command", prompt: TEXT } },
    { type: "system", subtype: "compact_boundary" },
    { type: "user", isCompactSummary: true, message: { content: `So far: ${TEXT}` } },
    claudeSays("Found it.", { isSidechain: true }),
  ];
  expect(await progress("claude", records)).toEqual({ stage: "entered" });
  expect(await progress("claude", [...records, claudeSays("Mended.")])).toMatchObject({
    end: { state: "completed", resultText: "Mended." },
  });
});

test("a message that joined the turn does not end it, though the terminal has been reopened since", async () => {
  const records = [
    { type: "user", message: { content: TEXT } },
    { type: "attachment", attachment: { type: "queued_command", prompt: "And lint it." } },
    claudeSays("Mended."),
  ];
  expect(await progress("claude", records, true, true)).toMatchObject({
    end: { state: "completed" },
  });
});

test("our text in a record that we do not know is never taken for lost", async () => {
  expect(await progress("claude", [{ type: "of-a-later-version", text: TEXT }])).toEqual({
    stage: "queued",
  });
  expect(await progress("claude", [claudeSays("Hello.")])).toEqual({ stage: "absent" });
});

test("an error of Qwen Code's model counts only once it has stopped trying", async () => {
  const uiEvent = { "event.name": "qwen-code.api_error", status_code: 503, error_message: "Down" };
  const records = [
    { type: "user", message: { parts: [{ text: TEXT }] } },
    { type: "system", systemPayload: { uiEvent } },
  ];
  const answer = { type: "assistant", message: { parts: [{ text: "Mended." }] } };
  expect(await progress("qwen", records)).toEqual({ stage: "entered" });
  expect(await progress("qwen", records, true)).toMatchObject({ end: { cause: "outage" } });
  expect(await progress("qwen", [...records, answer], true)).toMatchObject({
    end: { state: "completed" },
  });
});

test("after Esc in Qwen Code, the answer to the user's next message is not taken for ours", async () => {
  const records = [
    { type: "user", message: { parts: [{ text: TEXT }] } },
    { type: "user", provenance: "real_user", message: { parts: [{ text: "Never mind." }] } },
    { type: "assistant", message: { parts: [{ text: "Very well." }] } },
  ];
  expect(await progress("qwen", records)).toMatchObject({ end: { state: "cancelled" } });
});
