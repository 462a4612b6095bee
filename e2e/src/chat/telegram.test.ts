import { DAY_MS } from "@homeward/base";
import { unwrap } from "@homeward/sdk";
import { expect, test } from "vitest";
import { maintainer, outsider, telegramWorld } from "./telegram-world.fixture.ts";

test("a chunk whose HTML is refused comes as plain text, with its label", async () => {
  const { say, telegram, agent } = await telegramWorld();
  agent.on("hello", { kind: "reply", text: "**a < b**" });
  telegram.faults.push("refuse-markup");

  expect(await say("hello", { ...maintainer, name: "A&B" }, "group")).toEqual([
    "[A&B · default] **a < b**",
  ]);
  expect(telegram.messages[0]?.isHtml).toBe(false);
});

test("a long reply meets Telegram's rate, waits as told, and arrives whole and in order", async () => {
  const { say, telegram, agent } = await telegramWorld();
  const lines = Array.from({ length: 900 }, (_, n) => `if (a < ${n}) run();`);
  agent.on("hello", { kind: "reply", text: `\`\`\`js\n${lines.join("\n")}\n\`\`\`` });
  const chunks = await say("hello");

  expect(chunks.flatMap((chunk) => chunk.replace("[default] ", "").split("\n"))).toEqual(lines);
  for (const { sent } of telegram.messages)
    expect(sent).toMatch(/^\[default\] <pre><code class="language-js">/);
  expect(telegram.seen).toEqual({ rateLimits: chunks.length - 1, earlyRetries: 0 });
});

test("a reply in a forum goes to the topic that asked", async () => {
  const { telegram, hear } = await telegramWorld();
  telegram.say(maintainer, "@homeward_bot hello", "group", {
    is_topic_message: true,
    message_thread_id: 7,
  });
  await hear();
  expect(telegram.messages).toMatchObject([{ topicId: 7 }]);
});

test("under pairing a stranger is told once how to be allowed, and is heard afterwards", async () => {
  const { say, world, agent } = await telegramWorld({ senderPolicy: "pairing" });
  expect(await say("early", outsider)).toEqual([expect.stringContaining("homeward allow 44")]);
  expect(await say("early again", outsider)).toEqual([]);
  await unwrap(world.channels.POST("/channels/allow", { body: { sender: "44" } }));

  expect(await say("hello", outsider)).toEqual(["[default] Done."]);
  expect(agent.prompts().map(({ text }) => text)).toEqual(["hello"]);
});

test("one who is denied is not heard and makes no request, even from allowedUsers", async () => {
  const { say, world, agent } = await telegramWorld({ senderPolicy: "pairing" });
  await say("early", outsider);
  const about = ({ id }) => ({ body: { sender: id, channel: "telegram" } });
  for (const person of [outsider, maintainer]) {
    await unwrap(world.channels.POST("/channels/deny", about(person)));
    expect(await say("denied", person)).toEqual([]);
  }
  expect((await world.status()).channels.flatMap((each) => each.waitingSenders)).toEqual([]);

  await unwrap(world.channels.POST("/channels/allow", about(maintainer)));
  await say("hello");
  expect(agent.prompts().map(({ text }) => text)).toEqual(["hello"]);
});

test("a stranger's request lapses after 30 days, and they can then ask again", async () => {
  const { say, world } = await telegramWorld({ senderPolicy: "pairing" });
  await say("early", outsider);
  world.clock.jump(31 * DAY_MS);
  await world.poll();

  expect((await world.status()).channels.flatMap((each) => each.waitingSenders)).toEqual([]);
  expect(await say("again", outsider)).toEqual([expect.stringContaining("homeward allow 44")]);
});

test("an id in allowedUsers may be written as a number", async () => {
  const { say } = await telegramWorld({ allowedUsers: [42] });
  expect(await say("hello")).toEqual(["[default] Done."]);
});

test("a rejected token is named in the status, and the token itself is not", async () => {
  const { world } = await telegramWorld({ token: "1:wrong-secret" });
  await world.poll();
  const { problems } = (await world.status()).channels.find(({ name }) => name === "telegram")!;
  expect(problems).toEqual(["Telegram answered 401: Unauthorized. Check the channel's token."]);
});

test("a network error that quotes the URL does not give the token away", async () => {
  const { world, telegram } = await telegramWorld();
  world.intercept((request, next) =>
    request.url.includes("/bot")
      ? Promise.reject(new Error(`Cannot reach ${request.url}`))
      : next(request),
  );
  await world.poll();
  const status = JSON.stringify(await world.status());
  expect(status).toContain("/bot[token]/getMe");
  expect(status).not.toContain(telegram.config.token);
});

test("a 429 on the poll is waited out, across a restart", async () => {
  const { world } = await telegramWorld();
  let polls = 0;
  world.intercept(async (request, next) => {
    if (!request.url.endsWith("/getUpdates") || ++polls > 1) return next(request);
    const refusal = {
      ok: false,
      error_code: 429,
      description: "Slow down",
      parameters: { retry_after: 300 },
    };
    return Response.json(refusal, { status: 429 });
  });
  await world.poll(2);
  await world.restart();
  await world.poll(3);
  expect(polls).toBe(1);
  await world.poll();
  expect(polls).toBe(2);
});

test("a 429 that asks for years silences the channel for only a day", async () => {
  const { world, say } = await telegramWorld();
  const refusal = { ok: false, error_code: 429, parameters: { retry_after: 1e9 } };
  let polls = 0;
  world.intercept(async (request, next) =>
    request.url.endsWith("/getUpdates") && ++polls === 1
      ? Response.json(refusal, { status: 429 })
      : next(request),
  );
  await world.poll();
  world.clock.jump(DAY_MS);

  expect(await say("hello")).toEqual(["[default] Done."]);
});

test.each([true, false])(
  "a group that becomes a supergroup keeps its tasks and its unsent reply (bot told: %s)",
  async (told) => {
    const groups = { "-1001": {} };
    const { say, hear, telegram, agent } = await telegramWorld({
      groupPolicy: "allowlist",
      groups,
    });
    await say("/session new review", maintainer, "group");
    telegram.say(maintainer, "@homeward_bot before", "group");
    telegram.upgradeGroup({ told });

    expect(await hear()).toEqual(["[Maintainer · review] Done."]);
    expect(await say("after", maintainer, "group")).toEqual(["[Maintainer · review] Done."]);
    expect(telegram.messages.map(({ chatId }) => chatId)).toEqual([-1001, -1002, -1002]);
    expect(agent.prompts().at(-1)?.history).toEqual(["before"]);
  },
);
