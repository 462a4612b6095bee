import { expect, test } from "vitest";
import { diffLines } from "./diff-lines.ts";
import { readColours } from "./read-colours.ts";
import { statusOfCall } from "./steps.ts";
import { readToolCall } from "./tool-call.ts";
import { addEarlier, applyEvent } from "./turns.ts";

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
      input: "path: a.ts\nall: true",
      output: "",
      edits: [{ path: "a.ts", before: "", after: "new" }],
      pictures: [],
    },
  ]);
});

test("a command that comes only with its permission request is shown, in the order it runs", () => {
  const toolCall = {
    toolCallId: "t",
    rawInput: { command: "echo \u202Eok\r\u001B[2K\u200B\u{E0041}" },
  };
  const [{ steps }] = fold(
    update("tool_call", { toolCallId: "t", rawInput: {} }),
    event("permission_request", { requestId: "r", toolCall, options: [] }),
  );
  expect(readToolCall(steps[0].fields).input).toBe("echo \uFFFDok\uFFFD\uFFFD[2K\uFFFD\uFFFD");
});

test("a new plan replaces the last one", () => {
  const plan = (status: string) => update("plan", { entries: [{ content: "Test", status }] });
  expect(fold(plan("pending"), plan("completed"))[0].steps).toEqual([
    { kind: "plan", entries: [{ text: "Test", status: "completed" }] },
  ]);
});

test.each([
  ["turn_complete", { stopReason: "end_turn" }, "completed"],
  ["turn_complete", { stopReason: "max_tokens" }, "cut_off"],
  ["turn_complete", { stopReason: "refusal" }, "refused"],
  ["turn_complete", { stopReason: "cancelled" }, "cancelled"],
  ["turn_error", { cause: "cut_off" }, "cut_off"],
  ["turn_error", { cause: "refused" }, "refused"],
  ["turn_error", { cause: "a new cause" }, "failed"],
  ["turn_cancelled", {}, "cancelled"],
  ["turn_cancelled", { cause: "withdrawn" }, "withdrawn"],
])("%s with %j ends a turn as %s", (type, data, state) => {
  expect(fold(event(type, data))[0].state).toBe(state);
});

test("what was in progress when its turn was cancelled or interrupted no longer is", () => {
  const call = (toolCallId: string, status: string) => update("tool_call", { toolCallId, status });
  const before = [call("a", "completed"), call("b", "in_progress"), call("c", "pending")];
  const statuses = (...after) =>
    fold(...before, ...after)[0]
      .steps.slice(0, 3)
      .map(statusOfCall);

  expect(statuses()).toEqual(["completed", "in_progress", "pending"]);
  for (const ending of [event("turn_cancelled"), event("turn_started", { attempt: 2 })]) {
    expect(statuses(ending)).toEqual(["completed", "unfinished", "unfinished"]);
  }
});

test("turns are drawn in the order that they ran, when a typed one overtakes a held one", () => {
  const admit = (id: string) => event("turn_admitted", {}, id);
  const run = (id: string) => [
    event("turn_started", {}, id),
    event("turn_complete", { stopReason: "end_turn" }, id),
  ];
  const overtaken = [admit("held"), admit("also held"), admit("typed"), ...run("typed")];
  const order = (...events) =>
    fold(...events).map(({ promptId, hasStarted }) => [promptId, hasStarted]);

  expect(order(...overtaken)).toEqual([
    ["typed", true],
    ["held", false],
    ["also held", false],
  ]);
  expect(order(...overtaken, event("turn_cancelled", {}, "also held"), ...run("held"))).toEqual([
    ["typed", true],
    ["also held", false],
    ["held", true],
  ]);
});

test("a background turn, admitted before the last one ends, follows it and its usage", () => {
  const usage = { tokens: 7 };
  const turns = fold(
    event("turn_started"),
    event("turn_admitted", { text: "Waiting", background: true }, "q"),
    event("turn_complete", { stopReason: "end_turn", usage }),
    event("turn_started", {}, "q"),
  );
  expect(turns).toMatchObject([{ usage }, { state: "running", prompt: { background: true } }]);
});

test("an earlier page adds its turns in front, less the one that is known whole", () => {
  const known = fold(event("turn_admitted"), event("turn_started"), say("Whole"));
  const earlier = [event("turn_admitted", {}, "old"), event("turn_admitted"), say("Who")];
  expect(addEarlier(known, earlier)).toMatchObject([{ promptId: "old" }, ...known]);
});

const callAfter = (...updates) =>
  readToolCall(
    fold(...updates.map((fields) => update("tool_call_update", { toolCallId: "t", ...fields })))[0]
      .steps[0].fields,
  );

test("a command's output is shown, however its agent sends it", () => {
  const terminal = { content: [{ type: "terminal", terminalId: "t" }] };
  const piece = (data: string) => ({ _meta: { terminal_output_delta: { data } } });
  const exit = { _meta: { terminal_exit: { exit_code: 1 } } };

  expect(callAfter(terminal, piece("1 fa"), piece("iled"), exit)).toMatchObject({
    output: "1 failed",
    exitCode: 1,
  });
  expect(callAfter(terminal, { rawOutput: "Plain" }).output).toBe("Plain");
  expect(callAfter({ rawOutput: { output: "Named", metadata: {} } }).output).toBe("Named");
});

test("a terminal's colours become classes, and its other codes nothing", () => {
  expect(readColours("\u001B[1;91m<b>no\u001B[0m \u001B[2Kok")).toEqual([
    { text: "<b>no", style: "ansi-red ansi-bold" },
    { text: " ", style: "" },
    { text: "ok", style: "" },
  ]);
});

test("an image is shown only if it is whole, and of a type that can do nothing", () => {
  const image = (mimeType: string, data: string) => ({
    content: { type: "image", mimeType, data },
  });
  const content = [
    image("image/png", "AAAA"),
    image("image/png", "AAAA\n[9 more characters were not kept.]"),
    image("image/svg+xml", "AAAA"),
  ];
  expect(callAfter({ content }).pictures.map(({ url }) => url)).toEqual([
    "data:image/png;base64,AAAA",
    undefined,
    undefined,
  ]);
});

test("a file that the daemon had to cut is compared by the daemon's patch", () => {
  const cut = { type: "diff", path: "a", oldText: "Same", newText: "Same", patch: "-old\n+new" };
  expect(diffLines(callAfter({ content: [cut] }).edits[0])).toEqual(["-old", "+new"]);
});

test("unknown events and malformed updates show nothing, and break nothing", () => {
  const [turn] = fold(
    event("constructor"),
    event("session_update", { update: null }),
    update("agent_message_chunk", { content: { text: { type: "script" } } }),
  );
  expect(turn.steps).toEqual([]);
});
