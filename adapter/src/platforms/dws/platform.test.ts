import { HOUR_MS, MINUTE_MS } from "@homeward/base";
import { expect, onTestFinished, test, vi } from "vitest";
import { createTestHost, partFor, until } from "../../chat/host.fixture.ts";
import { dwsSchema } from "./config.ts";
import { GROUP, SELF, startDws } from "./dws.fixture.ts";
import { createDws } from "./platform.ts";

const OWNER = { id: "DMaintainer", name: "Maintainer" };
const COMMENT_QUERY = encodeURIComponent("comment_key=key1&mention_source=2");
const LINK = `https://alidocs.dingtalk.com/i/nodes/node1?iframeQuery=${COMMENT_QUERY}`;

async function start(keys = {}) {
  const bed = createTestHost();
  const dws = await startDws(bed.host.now);
  onTestFinished(dws.close);
  const create = (more = {}) =>
    createDws(dwsSchema.parse({ ...dws.config, ...keys, ...more }), bed.host);
  const platform = create();
  async function poll(of = platform) {
    bed.clock.jump(MINUTE_MS);
    const before = bed.received.length;
    await of.polling!.collect({ mayWait: false, signal: new AbortController().signal });
    return bed.received.slice(before);
  }
  const owner = { address: platform.addressOf!(OWNER.id)! };
  return { ...bed, dws, create, platform, poll, owner };
}

test("doctor names a missing, old or logged-out dws, and an account whose own id is unknown", async () => {
  const { create, dws } = await start();
  const check = (keys = {}) => create(keys).check!();
  expect(await check({ profile: "dingcorp" })).toBe(
    "dws is logged in as Own Account of dingcorp:0400.",
  );
  await expect(check({ command: `${dws.config.command}-absent` })).rejects.toThrow(/Install/);
  await expect(check({ profile: "ding" })).rejects.toThrow(/must match exactly one/);
  await expect(check({ profile: "othercorp" })).rejects.toThrow(/not logged in.+dws auth login/);
  dws.state.isInContacts = false;
  await expect(check()).rejects.toThrow(/would answer its own messages/);
  dws.state.version = "1.0.9";
  await expect(check()).rejects.toThrow("dws is version 1.0.9. Update it to 1.0.57 or later.");
});

test("dws gets its own variables, and no other secret of ours", async () => {
  vi.stubEnv("DWS_CONFIG_DIR", "/config");
  vi.stubEnv("OTHER_TOKEN", "secret");
  const { dws, platform } = await start();
  await platform.check?.();
  expect(new Set(dws.calls.map(({ environment }) => environment))).toEqual(new Set(["/config,"]));
});

test("the history brings what the stream missed, once and in order, but nothing older or our own", async () => {
  const { clock, connect, dws, platform, poll, received } = await start();
  dws.say(OWNER, "before the first start");
  await poll();
  await connect(platform);
  dws.say(OWNER, "streamed", "group", { quoted: "!rm x" });
  await until(() => received.length === 1);
  expect(received).toMatchObject([{ typed: "streamed", quoted: "!rm x", mentioned: true }]);

  dws.state.streams = false;
  dws.say(SELF, "our own");
  const missed = Array.from({ length: 60 }, (_, index) => `missed ${index}`);
  for (const text of missed) {
    clock.jump(1000);
    dws.say(OWNER, text);
  }
  expect((await poll()).map(({ prompt }) => prompt)).toEqual(missed);
  expect(await poll()).toEqual([]);
});

test("a message that could not be stored comes from the history, after a restart too", async () => {
  const { clock, connect, create, dws, host, platform, poll, state } = await start();
  await poll();
  const connection = await connect(platform);
  state.isDiskFull = true;
  const sentAtMs = host.now();
  dws.say(OWNER, "hello");
  expect(await connection.dropped()).toMatch(/The disk is full/);
  await until(() => dws.consumers.size === 0);
  clock.jump(HOUR_MS);
  await expect(poll()).rejects.toThrow(/The disk is full/);
  state.isDiskFull = false;
  expect(await poll(create())).toMatchObject([{ prompt: "hello", sentAtMs }]);
});

test("only the sources that the policy hears are listened to", async () => {
  const groups = { [GROUP]: { requireMention: false } };
  const { connect, dws, platform, received } = await start({ dmPolicy: "disabled", groups });
  await connect(platform);
  expect([...dws.consumers.values()].map(({ key }) => key).sort()).toEqual(["at", "group"]);
  dws.say(OWNER, "", "group", { kind: "group", content: "/approve", forwarded: "/approve" });
  await until(() => received.length > 0);
  expect(received).toMatchObject([
    { mentioned: false, typed: undefined, quoted: "Reviewer: /approve" },
  ]);
});

test.each([
  [{ retryable: true, retry_after_seconds: 600 }, 10 * MINUTE_MS],
  [{ retryable: false }, HOUR_MS],
])("a subscription that fails with %j is not tried early", async (fault, waitMs) => {
  const { clock, connect, dws, platform } = await start({ groupPolicy: "disabled" });
  dws.state.consumeFault = fault;
  const connection = await connect(platform);
  expect(await connection.dropped()).toBe("dws ended with 1: cannot subscribe.");
  dws.state.consumeFault = undefined;
  for (const [passMs, state] of [[waitMs - 1, "dropped"] as const, [1, "connected"] as const]) {
    clock.jump(passMs);
    await connection.dialIfDue();
    expect(connection.state().state).toBe(state);
  }
});

test("a reply waits while the login has expired, and its words stay out of the reason", async () => {
  const { dws, owner, platform, poll } = await start();
  await poll();
  dws.state.isLoggedIn = false;
  const part = partFor(owner, "Private words.");
  expect(await platform.send(part)).toEqual({
    outcome: "deferred",
    reason: 'dws ended with 2: the token has expired. Run "dws auth login".',
  });
  dws.state.isLoggedIn = true;
  expect(await platform.send(part)).toEqual({ outcome: "sent" });
});

test("no reply is taken for a file's name, a flag or a shell's words", async () => {
  const { dws, owner, platform } = await start();
  for (const reply of ["@notes.md", "-", "--help", "- $(item)", "a\0b"]) {
    await platform.send(partFor(owner, platform.dialect.fromMarkdown!(reply)));
  }
  const texts = dws.sent.map(({ text }) => text);
  expect(texts).toEqual(["\\@notes.md", "\\-", "\\--help", "- $(item)", "a\uFFFDb"]);
});

test("a mention in a document is answered under its comment, at most once", async () => {
  const { create, dws, platform, poll } = await start();
  await poll();
  dws.say(OWNER, `@${SELF.name} is this right?\n[${LINK}](${LINK})`);
  dws.say(OWNER, `See ${LINK.replace("node1", "--flag")}`);
  const [mention, other] = await poll();
  expect(mention).toMatchObject({ id: "document:node1:key1", groupId: "documents" });
  expect([mention?.direct, mention?.typed, other?.direct]).toEqual([undefined, undefined, true]);
  const document = await platform.media!.fetch!(mention!.attachments![0]!);
  expect(String(document)).toBe("# Document node1");

  const part = partFor(mention!, "Yes.");
  dws.state.loses = "answer";
  expect((await platform.send(part)).outcome).toBe("unclear");
  expect((await create().send(part)).outcome).toBe("refused");
  expect(dws.sent).toMatchObject([{ to: "node1#key1", text: "Yes." }]);
});

test("a to-do runs when it is new, changed or reopened, and not for a comment", async () => {
  const { dws, platform, poll } = await start({ watchTodos: true });
  const todoOf = (taskId: string) => ({ taskId, subject: `Do ${taskId}`, creatorId: 421 });
  dws.todos.push(...Array.from({ length: 20 }, (_, index) => todoOf(`old${index}`)));
  expect(await poll()).toEqual([]);

  const todo = todoOf("7");
  dws.todos.push(todo);
  const [assigned] = await poll();
  expect(assigned).toMatchObject({ quoted: "Do 7", sender: { id: "421" }, groupId: "todos" });
  expect(String(await platform.media!.fetch!(assigned!.attachments![0]!))).toContain("Do 7");
  await platform.send(partFor(assigned!, "Done."));
  expect(dws.sent).toMatchObject([{ to: "7", text: "Done." }]);
  Object.assign(todo, { commentCount: 1, modifiedTime: 2 });
  expect(await poll()).toEqual([]);

  dws.todos.pop();
  await poll();
  dws.todos.push(todo);
  const [reopened] = await poll();
  Object.assign(todo, { priority: 40 });
  const [changed] = await poll();
  expect(new Set([assigned!.id, reopened!.id, changed!.id]).size).toBe(3);
});

test("to-dos that the group policy would never hear are a config error", () => {
  const config = { type: "dws", watchTodos: true, groupPolicy: "allowlist" };
  expect(() => dwsSchema.parse(config)).toThrow(/needs groupPolicy: open/);
  expect(dwsSchema.safeParse({ ...config, groups: { todos: {} } }).success).toBe(true);
});

test("the end reaction takes the place of the start reaction", async () => {
  const { dws, platform, poll } = await start({ endReaction: "赞" });
  await poll();
  dws.say(OWNER, "hello");
  const { id: messageId, address } = (await poll())[0]!;
  await platform.onTurn?.({ messageId, address, state: "started" });
  await platform.onTurn?.({ messageId, address, state: "completed" });
  expect(dws.reactions).toEqual([
    "add-emoji 🤔 msg0==",
    "remove-emoji 🤔 msg0==",
    "add-emoji 赞 msg0==",
  ]);
});
