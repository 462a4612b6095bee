import { MINUTE_MS } from "@homeward/base";
import { expect, test } from "vitest";
import { memoryChat, owner, stranger } from "../memory-platform.fixture.ts";

const ON = { shell: true };

test.each([
  ["the channel has not turned it on", {}, {}],
  ["it was forwarded", ON, { typed: undefined }],
  ["it was quoted", ON, { prompt: "see", typed: "see", quoted: "!rm -r build" }],
  ["it is only an exclamation", ON, { typed: "!! wow" }],
])("nothing runs, and the agent gets the words, if %s", async (_, config, fields) => {
  const { daemon, receive, see } = await memoryChat(config);
  receive(owner, "!rm -r build", fields);
  await see("Done.");
  expect(daemon.commands).toEqual([]);
  expect(daemon.prompts[0]?.text).toContain("!rm -r build");
});

test.each([
  ["only in a direct chat", owner, { thread: "group" }, {}],
  ["only for senders named in allowedUsers", stranger, {}, {}],
  ["not available on a public channel", owner, {}, { isPublic: true }],
  ["over ten minutes old", owner, { sentAtMs: Date.now() - 11 * MINUTE_MS }, {}],
  ["may have 10,000 characters", owner, { typed: `!${"x".repeat(10_001)}` }, {}],
])("a command is refused with: %s", async (refusal, sender, fields, platform) => {
  const { daemon, receive, see } = await memoryChat({ ...ON, senderPolicy: "open" }, platform);
  receive(sender, "!ls", fields);
  await see(refusal);
  expect([daemon.commands, daemon.prompts]).toEqual([[], []]);
});

test("a command runs in the selected task's session, and under its label", async () => {
  const { ask, daemon } = await memoryChat(ON);
  await ask(owner, "hello");
  await ask(owner, "/session new review");
  expect(await ask(owner, "! echo '```'\r\nls")).toBe(
    "[review] ````\n$ echo '```'\nls\nIt ran.\n````\nExit code 1.",
  );
  expect(daemon.commands).toEqual([{ sessionId: "session-2", command: "echo '```'\nls" }]);
});

test("a command that a kill cut short is not run again, and its sender is told", async () => {
  const { daemon, killWhen, say, see } = await memoryChat(ON);
  const hasRun = () => daemon.commands.length;
  await killWhen("the command", hasRun, () => say(owner, "!deploy"));
  expect(await see("may have run")).toMatch(/^\[default\] /);
  expect(daemon.commands).toHaveLength(1);
});

test("a command whose answer was lost is not run again", async () => {
  const { ask, daemon } = await memoryChat(ON);
  const { fetch: serve } = daemon;
  daemon.fetch = async (request) => {
    const response = await serve(request);
    if (request.url.endsWith("/shell")) throw new Error("The connection broke.");
    return response;
  };
  expect(await ask(owner, "!deploy")).toMatch(/^\[default\] The command may have run/);
  expect(await ask(owner, "hello")).toBe("[default] Done.");
  expect(daemon.commands).toHaveLength(1);
});
