import { networkError } from "@homeward/conformance/world";
import { expect, test } from "vitest";
import {
  ASKS_TO_PUSH,
  maintainer,
  outsider,
  requestIdIn,
  reviewer,
  telegramWorld,
} from "./telegram-world.fixture.ts";

async function askingWorld(settings: object = {}) {
  const story = await telegramWorld(settings);
  story.agent.on("push", ...ASKS_TO_PUSH);
  const answers: unknown[] = [];
  story.world.intercept(async (request, next) => {
    if (request.url.includes("/permission/")) answers.push(await request.clone().json());
    return next(request);
  });
  const waiting = async () => (await story.sessions()).flatMap(({ permissions }) => permissions);
  return { ...story, answers, waiting };
}

test("a request shows its exact id, and each command that it offers", async () => {
  const { say, waiting } = await askingWorld();
  const messages = await say("push");
  const id = (await waiting())[0]?.requestId;

  expect(messages).toEqual([
    `[default] Permission required to run a tool
Request: ${id}

│ git push

Reply with:
/approve ${id}  (allow once)
/approve-always ${id}  (Always allow)
/deny ${id}  (deny)`,
  ]);
});

test("a command is shown line by line, and one past 10,000 characters says that it was cut", async () => {
  const { say, agent } = await askingWorld();
  const command = `git push\n\nReply with:\n/deny \u202e${"x".repeat(10_000)}`;
  agent.on("push", { kind: "shell", command, ask: true });
  const shown = (await say("push")).join("\n");

  expect(shown).toContain("│ git push\n│ \n│ Reply with:\n│ /deny");
  expect(shown).not.toContain("\u202e");
  expect(shown).toContain("29 more characters are not shown.");
});

test.each([
  ["/approve", "proceed_once"],
  ["/approve-always", "proceed_always"],
  ["/approve_always@homeward_bot", "proceed_always"],
  ["/deny", "cancel"],
])(
  "%s gives the agent the option %s, even after a restart of the channel",
  async (command, optionId) => {
    const { say, answers, world } = await askingWorld();
    const id = requestIdIn(await say("push"));
    world.adapter.kill();
    await world.adapter.start();

    expect(await say(`${command} ${id}`)).toEqual([
      expect.stringMatching(/^\[default\] /),
      "[default] Pushed.",
    ]);
    expect(answers).toEqual([{ outcome: { outcome: "selected", optionId } }]);
  },
);

test("with multiSession off, a request and its answer have no label", async () => {
  const { say } = await askingWorld({ multiSession: false });
  const messages = await say("push");
  expect(messages[0]).toMatch(/^Permission required/);
  expect(await say("/approve")).toEqual([`Approved: ${requestIdIn(messages)}`, "Pushed."]);
});

test("neither another person, the owner in another chat, nor a forwarded command can answer", async () => {
  const { say, answers, telegram, hear } = await askingWorld();
  const id = requestIdIn(await say("push", maintainer, "group"));
  const NONE = [expect.stringContaining("You have no")];

  expect(await say(`/approve ${id}`, reviewer, "group")).toEqual(NONE);
  expect(await say("/approve", reviewer, "group")).toEqual(NONE);
  expect(await say(`/approve ${id}`, maintainer, "direct")).toEqual(NONE);
  telegram.say(maintainer, `/approve ${id}`, "group", { forward_origin: { type: "hidden_user" } });
  await hear();
  expect(answers).toEqual([]);
});

test("a bare command among several requests lists each with its task, and answers none", async () => {
  const { say, hear, answers, world } = await askingWorld();
  const [pr, session] = [world.openPull(), await world.startSession()];
  await session.bind(pr);
  const own = requestIdIn(await say("push"));
  await say(`/session follow ${pr.number} pr`);
  await session.type("push too");
  const followed = requestIdIn(await hear());

  expect((await say("/approve"))[0]?.split("\n").slice(1)).toEqual([
    `- Task default — ${own}: git push`,
    `- Task pr — ${followed}: git push`,
  ]);
  expect(answers).toEqual([]);
  expect(await say(`/approve ${followed}`)).toEqual([`[pr] Approved: ${followed}`, "[pr] Pushed."]);
});

test("a request that was answered on the page can be answered no more", async () => {
  const { say, hear, daemon, sessionOf } = await askingWorld();
  const requestId = requestIdIn(await say("push"));
  await daemon.POST("/session/{id}/permission/{requestId}", {
    params: { path: { id: sessionOf("push"), requestId } },
    body: { outcome: { outcome: "selected", optionId: "proceed_once" } },
  });

  expect(await hear()).toEqual(["[default] Pushed."]);
  expect(await say(`/deny ${requestId}`)).toEqual([expect.stringContaining("no such permission")]);
});

test("an answer that did not reach the daemon can be sent again", async () => {
  const { say, world } = await askingWorld();
  await say("push");
  const heal = world.intercept((request, next) =>
    request.url.includes("/permission/")
      ? Promise.reject(networkError("ECONNREFUSED"))
      : next(request),
  );
  expect(await say("/approve")).toEqual([expect.stringMatching(/^\[default\] .*Send it again/)]);
  heal();
  expect(await say("/approve")).toContain("[default] Pushed.");
});

test("when the daemon restarts, the request of the repeated turn replaces the old one", async () => {
  const { say, hear, world } = await askingWorld();
  await say("push");
  await world.restart();
  const id = requestIdIn(await hear());
  expect(await say("/approve")).toEqual([`[default] Approved: ${id}`, "[default] Pushed."]);
});

test("under the open policy a stranger cannot approve what they asked for", async () => {
  const { say, answers, waiting } = await askingWorld({ senderPolicy: "open" });
  expect(await say("push", outsider)).toEqual([
    expect.stringContaining("only Homeward's operator"),
  ]);
  await say(`/approve ${(await waiting())[0]?.requestId}`, outsider);
  expect(answers).toEqual([]);
});

test.each([
  ["is shown under default if its session can be adopted", false],
  ["is cancelled unseen if no task can own its session", true],
])("a request that follows the turning on of named tasks %s", async (_, movesDirectory) => {
  const { say, hear, agent, config, world, answers } = await askingWorld({ multiSession: false });
  agent.on("slowly", { kind: "hold", gate: "go" }, ...ASKS_TO_PUSH);
  await say("slowly");
  Object.assign(config, {
    multiSession: true,
    cwd: movesDirectory ? world.daemon.otherWorkspace : undefined,
  });
  world.adapter.kill();
  await world.adapter.start();
  agent.release("go");

  const requests = (await hear()).filter((text) => text.includes("Permission"));
  expect(requests).toEqual(movesDirectory ? [] : [expect.stringMatching(/^\[default\] /)]);
  expect(answers).toEqual(movesDirectory ? [{ outcome: { outcome: "cancelled" } }] : []);
});
