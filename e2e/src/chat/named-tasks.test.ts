import { DAY_MS } from "@homeward/base";
import { expect, test } from "vitest";
import { ASKS_TO_PUSH, maintainer, reviewer, telegramWorld } from "./telegram-world.fixture.ts";

const BUSY = expect.stringContaining("is busy");

test("a first message begins the task default, in a channel session that is then released", async () => {
  const { say, sessions } = await telegramWorld();
  expect(await say("hello")).toEqual(["[default] Done."]);
  expect(await say("/sessions")).toEqual(["Your tasks:\n- default (selected)"]);
  expect(await sessions()).toMatchObject([{ sourceType: "channel", state: "dormant" }]);
});

test("a message that follows a command at once goes to the task that the command selected", async () => {
  const { telegram, hear } = await telegramWorld();
  for (const text of ["/session new review", "look at this"]) telegram.say(maintainer, text);
  expect(await hear()).toEqual(["Created and selected task review.", "[review] Done."]);
});

test("a closed task comes back with its conversation, under any letter case, after a restart", async () => {
  const { say, agent, world } = await telegramWorld();
  await say("/session new Review");
  await say("remember this");
  await say("/session new other");
  expect(await say("/session close review")).toEqual(["Closed task Review."]);
  await world.restart();

  expect(await say("/sessions")).toEqual(["Your tasks:\n- other (selected)"]);
  expect(await say("/sessions all")).toEqual([
    "Your tasks:\n- other (selected)\n- Review (closed)",
  ]);
  expect(await say("/Session use REVIEW")).toEqual(["Selected task Review."]);
  expect(await say("what was it")).toEqual(["[Review] Done."]);
  expect(agent.prompts().at(-1)?.history).toEqual(["remember this"]);
});

test("closing the selected task selects the one used last, and with none left no message runs", async () => {
  const { say, agent } = await telegramWorld();
  for (const command of ["new a", "new b", "new c", "use a", "use c"])
    await say(`/session ${command}`);
  expect(await say("/session close c")).toEqual(["Closed task c. Selected task a."]);
  await say("/session close a");
  await say("/session close b");

  expect(await say("hello")).toEqual([expect.stringContaining("No task is selected")]);
  expect(agent.prompts()).toEqual([]);
});

test("an owner has eight open tasks at most, and closed ones do not count", async () => {
  const { say, telegram, hear } = await telegramWorld();
  for (let n = 1; n <= 8; n++) telegram.say(maintainer, `/session new t${n}`);
  await hear();
  const FULL = [expect.stringContaining("8 open tasks")];

  expect(await say("/session new t9")).toEqual(FULL);
  await say("/session close t1");
  expect(await say("/session new t9")).toEqual(["Created and selected task t9."]);
  expect(await say("/session use t1")).toEqual(FULL);
  expect(await say("/session new t1", reviewer)).toEqual(["Created and selected task t1."]);
});

test.each([
  ["/session new <b>", "A task's name is 1 to 32"],
  [`/session new ${"x".repeat(33)}`, "A task's name is 1 to 32"],
  ["/session new TAKEN", "already have a task named taken"],
  ["/session new two words", "Usage:"],
  ["/session use missing", "no task of that name"],
  ["/session close missing", "no task of that name"],
  ["/clear the cache", "Usage:"],
])("%s is refused with the cause, and changes nothing", async (command, cause) => {
  const { say, sessions } = await telegramWorld();
  await say("/session new taken");
  expect(await say(command)).toEqual([expect.stringContaining(cause)]);
  expect(await say("/sessions all")).toEqual(["Your tasks:\n- taken (selected)"]);
  expect(await sessions()).toHaveLength(1);
});

test("one person's tasks in a direct chat and in a group are apart", async () => {
  const { say } = await telegramWorld();
  await say("/session new private");
  expect(await say("hello", maintainer, "group")).toEqual(["[Maintainer · default] Done."]);
});

test.each([
  ["running", [{ kind: "hold", gate: "never" }] as const],
  ["waiting for permission", ASKS_TO_PUSH],
])("a task that is %s cannot be left or closed", async (_, steps) => {
  const { say, agent } = await telegramWorld();
  await say("/session new idle");
  await say("/session new work");
  agent.on("go", ...steps);
  await say("go");

  for (const command of ["new third", "use idle", "close work"]) {
    expect(await say(`/session ${command}`)).toEqual([BUSY]);
  }
  expect((await say("/sessions"))[0]).toContain("- idle (open)\n- work (selected, busy)");
});

test("a task with a background turn cannot be selected, closed, or fallen back to", async () => {
  const { say, hear, world } = await telegramWorld();
  const [pr, session] = [world.openPull(), await world.startSession()];
  await session.bind(pr);
  await say(`/session follow ${pr.number} pr`);
  await say("/session new work");
  await session.hold();
  await hear();

  for (const command of ["use pr", "close pr", "close work"]) {
    expect(await say(`/session ${command}`)).toEqual([expect.stringContaining("Task pr is busy")]);
  }
  await session.release();
  await hear();
  expect(await say("/session use pr")).toEqual(["Selected task pr."]);
});

test("a task whose session cannot be loaded is not selected, and is given no other", async () => {
  const { say, daemon, sessionOf, sessions } = await telegramWorld();
  await say("first");
  await say("/session new other");
  await daemon.POST("/sessions/archive", { body: { sessionIds: [sessionOf("first")] } });
  const before = await sessions();

  expect(await say("/session use default")).toEqual([
    expect.stringContaining("could not be loaded"),
  ]);
  expect(await sessions()).toEqual(before);
  expect(await say("second")).toEqual(["[other] Done."]);
});

test("a selected task whose session is gone says so, until /clear gives it a new one", async () => {
  const { say, daemon, sessionOf } = await telegramWorld();
  await say("first");
  await daemon.POST("/sessions/delete", { body: { sessionIds: [sessionOf("first")] } });

  expect(await say("second")).toEqual([
    expect.stringMatching(/^\[default\] .*session is gone.*\/clear/),
  ]);
  await say("/clear");
  expect(await say("third")).toEqual(["[default] Done."]);
});

test("/clear stops and blanks the selected task, and no other", async () => {
  const { say, agent } = await telegramWorld();
  await say("keep this");
  await say("/session new stuck");
  agent.on("hang", { kind: "hold", gate: "never" });
  await say("hang");

  expect(await say("/clear")).toEqual([expect.stringContaining("Cleared task stuck")]);
  expect(agent.running()).toEqual([]);
  expect(await say("afresh")).toEqual(["[stuck] Done."]);
  await say("/session use default");
  await say("still there");
  expect(
    agent
      .prompts()
      .slice(-2)
      .map(({ history }) => history),
  ).toEqual([[], ["keep this"]]);
});

test("a session begun before named tasks were turned on becomes the task default", async () => {
  const { say, config, world, agent } = await telegramWorld({ multiSession: false });
  expect(await say("earlier")).toEqual(["Done."]);
  expect(await say("/sessions")).toEqual([expect.stringContaining("Named tasks are off")]);
  config.multiSession = true;
  await world.restart();

  await say("/session new other");
  await say("/session use default");
  expect(await say("later")).toEqual(["[default] Done."]);
  expect(agent.prompts().at(-1)?.history).toEqual(["earlier"]);
});

test("an earlier session in another directory is not adopted", async () => {
  const { say, config, world, agent } = await telegramWorld({ multiSession: false });
  await say("earlier");
  Object.assign(config, { multiSession: true, cwd: world.daemon.otherWorkspace });
  await world.restart();

  expect(await say("later")).toEqual(["[default] Done."]);
  expect(agent.prompts().at(-1)?.history).toEqual([]);
});

test("a label is captured when its message is admitted, and a new name does not change it", async () => {
  const { say, hear, agent, world } = await telegramWorld();
  agent.on("slow", { kind: "hold", gate: "go" }, { kind: "reply", text: "At last." });
  await say("slow", maintainer, "group");
  await say("quick", { ...maintainer, name: "Renamed" }, "group");
  world.adapter.kill();
  await world.adapter.start();
  agent.release("go");

  expect(await hear()).toEqual(["[Maintainer · default] At last.", "[Renamed · default] Done."]);
});

test("a turn that someone began on the page comes to the task's owner, under its own label", async () => {
  const { say, hear, daemon, sessionOf } = await telegramWorld();
  await say("first");
  await say("/session new other");
  const params = { path: { id: sessionOf("first") } };
  await daemon.POST("/session/{id}/resume", { params, body: {} });
  await daemon.POST("/session/{id}/prompt", {
    params,
    body: { prompt: [{ type: "text", text: "go" }] },
  });

  expect(await hear()).toEqual(["[default] Done."]);
});

test("an adopted session's earlier replies are not sent again, however old they are", async () => {
  const { say, config, world } = await telegramWorld({ multiSession: false });
  await say("earlier");
  world.clock.jump(40 * DAY_MS);
  await world.poll();
  config.multiSession = true;
  await world.restart();

  expect(await say("later")).toEqual(["[default] Done."]);
});

test("a task that stays closed for 180 days is forgotten, and an open one never is", async () => {
  const { say, hear, sessionOf, world } = await telegramWorld();
  for (const text of ["first", "/session new old", "hello", "/session close old"]) await say(text);
  world.clock.jump(179 * DAY_MS);
  await hear();
  expect((await say("/sessions all")).join()).toContain("old (closed)");

  world.clock.jump(2 * DAY_MS);
  await hear();
  expect(await say("/sessions all")).toEqual(["Your tasks:\n- default (selected)"]);
  expect(world.adapter.disk.prepare("SELECT thread FROM threads").all()).toHaveLength(1);
  await say("second");
  expect(sessionOf("second")).toBe(sessionOf("first"));
});
