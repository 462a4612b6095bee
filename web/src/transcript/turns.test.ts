import { expect, test } from "vitest";
import { readToolCall } from "./tool-call.ts";
import { applyEvent } from "./turns.ts";

const event = (type: string, data = {}, promptId = "p") => ({ v: 1, type, promptId, data });
const update = (sessionUpdate: string, fields = {}) =>
  event("session_update", { update: { sessionUpdate, ...fields } });
const say = (text: string) => update("agent_message_chunk", { content: { text } });
const fold = (...events) => events.reduce(applyEvent, []);

test("a reply goes on in its own turn while a later prompt waits in the queue", () => {
  const turns = fold(
    event("turn_admitted", { text: "First" }),
    event("turn_started", { attempt: 1 }),
    say("Hel"),
    event("turn_admitted", { text: "Second", relayed: true }, "q"),
    say("lo"),
    { ...say("!"), promptId: undefined },
  );
  expect(turns).toMatchObject([
    { state: "running", prompt: { relayed: false }, steps: [{ kind: "message", text: "Hello!" }] },
    { state: "queued", prompt: { relayed: true }, steps: [] },
  ]);
});

test("a tool call gathers its updates, and a null field keeps what it had", () => {
  const [{ steps }] = fold(
    update("tool_call", { toolCallId: "t", title: "Edit", rawInput: { path: "a.ts", all: true } }),
    update("tool_call_update", {
      toolCallId: "t",
      title: null,
      status: "completed",
      content: [{ type: "diff", path: "a.ts", oldText: null, newText: "new" }],
    }),
  );
  expect(steps.map(({ fields }) => readToolCall(fields))).toEqual([
    {
      kind: "other",
      title: "Edit",
      status: "completed",
      input: "path: a.ts\nall: true",
      output: "",
      edits: [{ path: "a.ts", before: "", after: "new" }],
    },
  ]);
});

test("a command that comes only with its permission request is shown, in the order it runs", () => {
  const toolCall = { toolCallId: "t", rawInput: { command: "echo \u202Eok" } };
  const [{ steps }] = fold(
    update("tool_call", { toolCallId: "t", rawInput: {} }),
    event("permission_request", { requestId: "r", toolCall, options: [] }),
  );
  expect(readToolCall(steps[0].fields).input).toBe("echo \uFFFDok");
});

test("a new plan replaces the last one", () => {
  const plan = (status: string) => update("plan", { entries: [{ content: "Test", status }] });
  expect(fold(plan("pending"), plan("completed"))[0].steps).toEqual([
    { kind: "plan", entries: [{ text: "Test", status: "completed" }] },
  ]);
});

test("a turn that ran out of tokens does not pass for a finished one", () => {
  const ended = (stopReason: string) => fold(event("turn_complete", { stopReason }))[0];
  expect(ended("end_turn")).toMatchObject({ state: "completed", cause: "" });
  expect(ended("max_tokens")).toMatchObject({ state: "completed", cause: "max_tokens" });
});

test("unknown events and malformed updates show nothing, and break nothing", () => {
  const [turn] = fold(
    event("constructor"),
    event("session_update", { update: null }),
    update("agent_message_chunk", { content: { text: { type: "script" } } }),
  );
  expect(turn.steps).toEqual([]);
});
