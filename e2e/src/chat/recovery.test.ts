import { DAY_MS } from "@homeward/base";
import { type CommitFate, networkError, type World } from "@homeward/conformance/world";
import { expect, test } from "vitest";
import { maintainer, telegramWorld } from "./telegram-world.fixture.ts";

/** Keeps the GitHub channel from writing, so that every commit is the chat's. */
const NO_GITHUB = { channel: { deliverToBoundSessions: false, prWatchEvents: [] } };

/** The next prompt reaches the daemon, or not, and its answer is lost either way. */
function loseNextPrompt(world: World, { lands }: { lands: boolean }) {
  const heal = world.intercept(async (request, next) => {
    if (!request.url.endsWith("/prompt")) return next(request);
    heal();
    if (lands) await next(request);
    throw networkError("ECONNRESET");
  });
}

test.each<CommitFate>(["fail", "crash-before", "crash-after"])(
  "with a %s at any commit, a task is made whole, its prompt runs once, and nothing is said twice",
  async (fate) => {
    for (let target = 1, commits = target; commits >= target; target++) {
      const { world, telegram, agent, hear, say } = await telegramWorld({}, NO_GITHUB);
      await world.poll();
      commits = 0;
      world.adapter.disk.atCommit = () => (++commits === target ? fate : "commit");
      for (const text of ["/session new a", "hello"]) telegram.say(maintainer, text);
      const said = await hear();
      await world.adapter.start();
      said.push(...(await hear()));
      world.adapter.disk.atCommit = () => "commit";

      expect(agent.prompts().map(({ text }) => text)).toEqual(["hello"]);
      // Telegram cannot be asked whether a send landed, so the one that was cut short may be lost.
      expect([
        ["Created and selected task a.", "[a] Done."],
        ["Created and selected task a."],
        ["[a] Done."],
      ]).toContainEqual(said);
      expect(await say("/sessions all")).toEqual(["Your tasks:\n- a (selected)"]);
      expect(agent.running()).toEqual([]);
    }
  },
);

test("while the disk is full, no command takes effect and no session is started", async () => {
  const { world, telegram, hear, sessions } = await telegramWorld({}, NO_GITHUB);
  let commits = 0;
  await world.poll();
  world.adapter.disk.atCommit = () => (++commits === 1 ? "commit" : "fail");
  telegram.say(maintainer, "/session new a");
  expect(await hear()).toEqual([]);
  expect(await sessions()).toEqual([]);

  world.adapter.disk.atCommit = () => "commit";
  expect(await hear()).toEqual(["Created and selected task a."]);
});

test("a prompt whose answer was lost runs once, and is answered once", async () => {
  const { world, say, agent } = await telegramWorld();
  loseNextPrompt(world, { lands: true });
  expect(await say("hello")).toEqual(["[default] Done."]);
  expect(agent.prompts()).toHaveLength(1);
});

test("without named tasks, a thread whose session is gone gets a new one", async () => {
  const { say, daemon, sessionOf } = await telegramWorld({
    multiSession: false,
    instructions: "Be brief.",
  });
  await say("first");
  await say("second");
  await daemon.POST("/sessions/archive", { body: { sessionIds: [sessionOf("second")] } });

  expect(await say("third")).toEqual(["Done."]);
  expect(sessionOf("Be brief.\n\nfirst")).toBe(sessionOf("second"));
  expect(sessionOf("Be brief.\n\nthird")).not.toBe(sessionOf("second"));
});

test.each([
  { lands: true, fate: "/sessions/archive", runs: 1, said: "Done." },
  { lands: false, fate: "/sessions/archive", runs: 1, said: "Done." },
  {
    lands: true,
    fate: "/sessions/delete",
    runs: 1,
    said: "may have reached a session that is now gone",
  },
  {
    lands: false,
    fate: "/sessions/delete",
    runs: 0,
    said: "may have reached a session that is now gone",
  },
] as const)(
  "an unclear prompt (landed: $lands) followed by $fate runs $runs time",
  async ({ lands, fate, runs, said }) => {
    const { world, telegram, say, hear, agent, daemon, sessionOf } = await telegramWorld({
      multiSession: false,
    });
    await say("first");
    loseNextPrompt(world, { lands });
    telegram.say(maintainer, "second");
    await world.poll();
    await daemon.POST(fate, { body: { sessionIds: [sessionOf("first")] } });

    expect(await hear()).toEqual([expect.stringContaining(said)]);
    expect(agent.prompts().filter(({ text }) => text === "second")).toHaveLength(runs);
  },
);

test("a daemon that attaches us to an existing session is refused, and that session gets nothing", async () => {
  const { world, say, agent } = await telegramWorld();
  const bodies: unknown[] = [];
  world.intercept(async (request, next) => {
    if (!request.url.endsWith("/session")) return next(request);
    bodies.push(await request.clone().json());
    return Response.json({ ...(await (await next(request)).json()), attached: true });
  });

  expect(await say("hello")).toEqual([
    expect.stringMatching(/three attempts.*attached to an existing/),
  ]);
  expect(bodies).toEqual(Array(3).fill({ sessionScope: "thread", sourceType: "channel" }));
  expect(agent.prompts()).toEqual([]);
  expect(agent.running()).toEqual([]);
});

test("a message waits for a daemon that is down, says so once, and is not ended by a night's sleep", async () => {
  const { world, say, hear } = await telegramWorld();
  await world.daemon.kill();
  expect(await say("hello")).toEqual([
    expect.stringMatching(/^\[default\] Your message is waiting/),
  ]);
  world.clock.jump(DAY_MS);
  expect(await hear()).toEqual([]);
  await world.daemon.start();
  expect(await hear()).toEqual(["[default] Done."]);
});

test("after four hours of trying, the sender is told that no answer is coming", async () => {
  const { world, say, hear } = await telegramWorld();
  await world.daemon.kill();
  await say("hello");
  await world.poll(228);
  expect(await hear()).toEqual([]);
  await world.poll(8);
  expect(await hear()).toEqual([expect.stringMatching(/^\[default\] .*four hours of trying/)]);
});

test("a failed turn is reported once, and the next message runs", async () => {
  const { say, agent } = await telegramWorld();
  agent.on("break", { kind: "fail", message: "Out of credit." });
  expect(await say("break")).toEqual([
    expect.stringMatching(/^\[default\] .*turn failed.*Out of credit/),
  ]);
  expect(await say("again")).toEqual(["[default] Done."]);
});
