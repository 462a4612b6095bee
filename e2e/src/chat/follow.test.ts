import type { WorldOptions } from "@homeward/conformance/world";
import { unwrap } from "@homeward/sdk";
import { expect, test } from "vitest";
import {
  ASKS_TO_PUSH,
  maintainer,
  outsider,
  requestIdIn,
  reviewer,
  telegramWorld,
} from "./telegram-world.fixture.ts";

async function boundWorld(settings: object = {}, options: WorldOptions = {}) {
  const story = await telegramWorld(settings, options);
  const pr = story.world.openPull({ number: 9517 });
  const session = await story.world.startSession({ daemon: story.world.daemons.at(-1) });
  await session.bind(pr);
  await story.world.poll();
  return { ...story, pr, session };
}

test.each([
  "9517",
  "#9517",
  "acme/widgets#9517",
  "https://github.com/ACME/widgets/pull/9517/files",
])(
  "/session follow %s makes the bound session a task, and repeats none of its past",
  async (reference) => {
    const { say, pr, session } = await boundWorld();
    expect(await say(`/session follow ${reference} pr`)).toEqual([
      expect.stringContaining(`Task pr follows ${pr.url}.`),
    ]);
    expect(await say("how is it going")).toEqual(["[pr] Done."]);
    expect(session.received()).toEqual(["how is it going"]);
  },
);

test("a followed session's replies reach the chat once, whichever task is selected, and never GitHub", async () => {
  const { say, hear, pr, world, agent } = await boundWorld(
    {},
    { channel: { publicReplies: true } },
  );
  await say("/session follow 9517 pr");
  await say("/session new other");
  agent.on("lint", { kind: "reply", text: "Fixed **lint**." });
  pr.failCheck("lint");

  expect(await hear()).toEqual(["[pr] Fixed lint."]);
  await world.restart();
  expect(await hear()).toEqual([]);
  expect(pr.posted()).toEqual([]);
});

test("a reply that came while the channel was down is passed on when it is back", async () => {
  const { say, hear, session, world } = await boundWorld();
  await say("/session follow 9517 pr");
  world.adapter.kill();
  await session.type("work");
  await world.adapter.start();
  expect(await hear()).toEqual(["[pr] Done."]);
});

test("a request that is already waiting is shown as soon as its session is followed", async () => {
  const { say, session, agent } = await boundWorld();
  agent.on("push", ...ASKS_TO_PUSH);
  await session.type("push");

  const messages = await say("/session follow 9517 pr");
  expect(messages).toEqual([
    expect.stringContaining("/session use pr"),
    expect.stringMatching(/^\[pr\] Permission/),
  ]);
  expect(await say(`/approve ${requestIdIn(messages)}`)).toContain("[pr] Pushed.");
});

test("a pause reaches the chat, under the task's label", async () => {
  const { say, hear, pr } = await boundWorld({}, { channel: { maxAutoWakes: 1 } });
  await say("/session follow 9517 pr");
  pr.failCheck("lint");
  expect(await hear()).toContainEqual(
    expect.stringMatching(/^\[pr\] acme\/widgets#9517 is paused/),
  );
});

test("a pause by hand reaches the chat too", async () => {
  const { say, hear, pr, world } = await boundWorld();
  await say("/session follow 9517 pr");
  await unwrap(world.channels.POST("/channels/pause", { body: { pr: pr.url } }));
  expect(await hear()).toEqual([expect.stringMatching(/^\[pr\] acme\/widgets#9517 was paused/)]);
});

test("a dead event reaches the chat, but not one of another pull request", async () => {
  const { say, hear, pr, world, agent } = await boundWorld();
  const otherPr = world.openPull({ number: 1 });
  await (await world.startSession()).bind(otherPr);
  await say("/session follow 9517 pr");
  agent.on("lint", { kind: "fail", message: "Out of credit." });
  for (const each of [pr, otherPr]) each.failCheck("lint");

  expect((await hear()).sort()).toEqual([
    expect.stringMatching(/^\[pr\] An event on acme\/widgets#9517 ended dead/),
    expect.stringMatching(/^\[pr\] The turn failed.*Out of credit/),
  ]);
});

test("a closed task hears nothing, leaves its session's requests alone, and catches up on none of it", async () => {
  const { say, hear, session, agent, sessions } = await boundWorld();
  await say("/session follow 9517 pr");
  await say("/session close pr");
  await session.type("work");
  expect(await hear()).toEqual([]);
  expect(await say("/session use pr")).toEqual(["Selected task pr."]);

  await say("/session close pr");
  agent.on("push", ...ASKS_TO_PUSH);
  await session.type("push");
  expect(await hear()).toEqual([]);
  expect((await sessions())[0]?.permissions).toHaveLength(1);
  expect(await say("/session use pr")).toEqual([expect.stringContaining("is busy")]);
  expect(await say("/session follow 9517 pr")).toContainEqual(
    expect.stringMatching(/^\[pr\] Permission/),
  );
});

test("/clear never blanks a bound session", async () => {
  const { say, session } = await boundWorld();
  await say("/session follow 9517 pr");
  expect(await say("/clear")).toEqual([expect.stringContaining("cannot be cleared")]);
  await say("hello");
  expect(session.received()).toEqual(["hello"]);
});

test("only a sender named in allowedUsers may follow, and only in a direct chat", async () => {
  const { say, world } = await boundWorld({ senderPolicy: "pairing" });
  await unwrap(
    world.channels.POST("/channels/allow", { body: { sender: outsider.id, channel: "telegram" } }),
  );

  expect(await say("/session follow 9517 pr", outsider)).toEqual([
    expect.stringContaining("named in allowedUsers"),
  ]);
  expect(await say("/session follow 9517 pr", maintainer, "group")).toEqual([
    expect.stringContaining("direct chat"),
  ]);
});

test("a follower who is taken out of allowedUsers hears the session no more, and cannot prompt it", async () => {
  const { say, hear, config, world, session } = await boundWorld({ senderPolicy: "open" });
  await say("/session follow 9517 pr");
  config.allowedUsers = [];
  await world.restart();
  await session.type("private work");

  expect(await hear()).toEqual([]);
  expect(await say("hello")).toEqual([expect.stringContaining("only allowedUsers may reach")]);
  expect(session.received()).toEqual([]);
});

test("a session belongs to one task at a time", async () => {
  const { say } = await boundWorld();
  await say("/session follow 9517 pr");
  expect(await say("/session follow 9517 again")).toEqual([
    "That session is already your task pr.",
  ]);
  expect(await say("/session follow 9517 pr", reviewer)).toEqual([
    "That session is already someone else's task.",
  ]);
});

test("a pull request that is unbound, ambiguous or unreadable is not guessed at", async () => {
  const { say, world } = await boundWorld();
  await (await world.startSession()).bind({
    number: 9517,
    url: "https://github.com/acme/gadgets/pull/9517",
  });

  expect(await say("/session follow 1 pr")).toEqual(["No session is bound to that pull request."]);
  expect(await say("/session follow 9517 pr")).toEqual([expect.stringContaining("Give its URL")]);
  expect(await say("/session follow widgets pr")).toEqual([expect.stringContaining("by its URL")]);
  await world.daemon.breakCatalog();
  expect(await say("/session follow 1 pr")).toEqual([expect.stringContaining("Not every session")]);
});

test("a session on another daemon is followed there", async () => {
  const { say, hear, pr, session } = await boundWorld({}, { daemons: 2 });
  await say("/session follow 9517 pr");
  pr.failCheck("lint");
  expect(await hear()).toEqual(["[pr] Done."]);
  expect(await say("thanks")).toEqual(["[pr] Done."]);
  expect(session.received().at(-1)).toBe("thanks");
});
