import { HOUR_MS, MINUTE_MS } from "@homeward/base";
import { expect, onTestFinished, test } from "vitest";
import { createTestHost, partFor, permissionCardFor, until } from "../../chat/host.fixture.ts";
import { qqSchema } from "./config.ts";
import { createQq } from "./platform.ts";
import { GROUP, startQq } from "./qq-server.fixture.ts";

const OWNER = { id: "E4F4AEA33253" };
const HEARTBEAT_MS = 41_250;

async function start(keys = {}) {
  const bed = createTestHost();
  const qq = await startQq(bed.host.now);
  onTestFinished(qq.server.close);
  const create = () => createQq(qqSchema.parse({ ...qq.config, ...keys }), bed.host);
  const platform = create();
  const connection = await bed.connect(platform);
  async function hear(...said: Parameters<typeof qq.say>) {
    const before = bed.received.length;
    qq.say(...said);
    await until(() => bed.received.length > before);
    return bed.received[before]!;
  }
  async function redial(afterMs = MINUTE_MS) {
    await connection.dropped();
    bed.clock.jump(afterMs);
    await connection.dialIfDue();
    return connection.state().state;
  }
  const logins = () => qq.frames.flatMap(({ op }) => ({ 2: "identify", 6: "resume" })[op] ?? []);
  return { ...bed, qq, platform, create, connection, hear, redial, logins };
}

test("a restart resumes the session, and gets what was said meanwhile", async () => {
  const { connect, connection, create, hear, logins, qq, received } = await start();
  await hear(OWNER, "one");
  connection.stop();
  qq.say(OWNER, "two");
  const restarted = create();
  await connect(restarted);
  expect(received.map(({ prompt }) => prompt)).toEqual(["one", "two"]);
  expect(logins()).toEqual(["identify", "resume"]);
  expect(restarted.account?.()).toBe("Homeward");
});

test("each way in which the gateway ends a connection leads to the right login", async () => {
  const { logins, qq, redial } = await start();
  const endings: [() => void, string][] = [
    [() => qq.session.socket?.close(4009), "resume"],
    [() => qq.session.socket?.send('{"op":7}'), "resume"],
    [() => qq.server.dropSockets(), "resume"],
    [() => qq.session.socket?.close(4006), "identify"],
    [() => qq.session.socket?.send('{"op":9,"d":false}'), "identify"],
  ];
  for (const [end, login] of endings) {
    end();
    expect([await redial(), logins().at(-1)]).toEqual(["connected", login]);
  }
});

test("a banned bot says so, and does not dial again that day", async () => {
  const { connection, qq, redial } = await start();
  qq.session.socket?.close(4915);
  expect(await connection.dropped()).toBe("QQ has banned this bot.");
  expect(await redial(23 * HOUR_MS)).toBe("dropped");
});

test("a heartbeat carries the last event's number, and one with no answer drops the socket", async () => {
  const { clock, connection, hear, qq } = await start();
  await hear(OWNER, "one");
  qq.state.answersHeartbeats = false;
  await clock.advance(HEARTBEAT_MS);
  await until(() => qq.frames.length === 2);
  expect(qq.frames[1]).toEqual({ op: 1, d: 2 });
  await hear(OWNER, "two");
  await clock.advance(HEARTBEAT_MS);
  expect(await connection.dropped()).toMatch(/heartbeats/);
});

test("a message's sixth reply is held, and then goes in the next message's window", async () => {
  const { hear, platform, qq } = await start();
  const message = await hear(OWNER, "one");
  for (let sent = 0; sent < 5; sent++) await platform.send(partFor(message, "part"));
  const sixth = partFor(message, "sixth");
  expect(await platform.send(sixth)).toMatchObject({ outcome: "held" });

  const { address: latestAddress, id } = await hear(OWNER, "two");
  expect(await platform.send({ ...sixth, latestAddress })).toEqual({ outcome: "sent" });
  expect(qq.messages.map(({ body }) => body.msg_seq)).toEqual([1, 2, 3, 4, 5, 1]);
  expect(qq.messages[5]?.body.msg_id).toBe(id);
});

test("a part that may have arrived is never sent in another window", async () => {
  const { clock, create, hear, platform, qq } = await start();
  const part = partFor(await hear(OWNER, "one", "group"), "Done.");
  qq.faults.push("lose-answer");
  expect(await platform.send(part)).toMatchObject({ outcome: "unclear" });
  expect(await create().send(part)).toEqual({ outcome: "sent" });
  clock.jump(6 * MINUTE_MS);
  const { address: latestAddress } = await hear(OWNER, "two", "group");
  expect(await platform.send({ ...part, latestAddress })).toMatchObject({ outcome: "unclear" });
  expect(qq.messages).toHaveLength(1);
});

test("an unprompted message goes where QQ still allows it, and having no key, only once", async () => {
  const { platform, qq } = await start();
  const part = partFor({ address: platform.addressOf?.(OWNER.id) ?? "" }, "CI failed.");
  expect(await platform.send(part)).toMatchObject({ outcome: "held" });
  qq.granted.unprompted = true;
  qq.faults.push("lose-answer");
  for (const _ of [1, 2]) expect(await platform.send(part)).toMatchObject({ outcome: "unclear" });
  expect(qq.messages).toMatchObject([{ chat: OWNER.id }]);
});

test("a bot that is granted no keyboard, Markdown or links still gets its words through", async () => {
  const { hear, platform, qq } = await start();
  const message = await hear(OWNER, "one");
  Object.assign(qq.granted, { keyboard: false, links: false });
  const card = permissionCardFor(message, "May I?");
  expect(await platform.cards?.post(card)).toMatchObject({ outcome: "refused" });
  qq.granted.markdown = false;
  const part = partFor(message, "See https://example.com/pull/7 now.");
  expect(await platform.send(part)).toMatchObject({ outcome: "bad-markup" });
  expect(await platform.send({ ...part, plain: true })).toEqual({ outcome: "sent" });
  expect(qq.messages).toMatchObject([{ sent: "See (link) now.", body: { msg_type: 0 } }]);
});

test("a press is read in both spellings and answered, and opens a window for the reply", async () => {
  const { clock, hear, platform, presses, qq, state } = await start();
  const message = await hear(OWNER, "push it", "group");
  await platform.cards?.post(permissionCardFor(message, "May I?"));
  clock.jump(6 * MINUTE_MS);
  const accepted = qq.press(OWNER, "card.1:approve");
  await until(() => qq.pressAnswers.has(accepted));
  state.acceptsPresses = false;
  const refused = qq.press({ id: "FFFF" }, "card.1:deny", "resoloved");
  await until(() => qq.pressAnswers.has(refused));
  expect([...qq.pressAnswers.values()]).toEqual([0, 4]);
  expect(presses).toMatchObject([
    { value: "card.1:approve", senderId: OWNER.id, thread: message.thread },
    { value: "card.1:deny", senderId: "FFFF", thread: message.thread },
  ]);
  expect(await platform.send(partFor(message, "Pushed."))).toEqual({ outcome: "sent" });
});

test("of a group's other messages, a mention or a keyword is addressed to us", async () => {
  const { hear } = await start({ groupAllPolicy: "keyword", keywordTriggers: ["Deploy"] });
  const mentions = [{ id: "B07", is_you: true }];
  expect(await hear(OWNER, "<@B07> ask <@A1>", "overheard", { mentions })).toMatchObject({
    mentioned: true,
    typed: "ask <@A1>",
    groupId: GROUP,
    sender: { name: OWNER.id },
  });
  expect((await hear(OWNER, "DEPLOY it", "overheard")).mentioned).toBe(true);
  expect((await hear(OWNER, "lunch?", "overheard")).mentioned).toBe(false);
});

test("a reply cannot hold a command to tap, an image to fetch, nor a mention unless allowMention", async () => {
  const { hear, platform, qq } = await start({ allowMention: false });
  const message = await hear(OWNER, "ask <@A1>");
  expect(message.prompt).toBe("ask");
  await platform.send(partFor(message, '<qqbot-cmd-enter text="/approve" /> <@A1>'));
  expect(qq.messages[0]?.sent).not.toContain("<");
  expect(platform.dialect.fromMarkdown?.("![a](https://a.test)")).toBe("[a](https://a.test)");
});

test("an event that makes no sense is passed over, and does not block the next", async () => {
  const { hear, qq } = await start();
  qq.dispatch({ t: "C2C_MESSAGE_CREATE", d: { id: 7 } });
  qq.say(OWNER, "undated", "direct", { timestamp: "soon" });
  expect((await hear(OWNER, "next")).prompt).toBe("next");
});

test("a wrong secret is named and not quoted, and so are Qwen Code's unsupported keys", async () => {
  const { connection, platform, qq } = await start({ appSecret: "wrong-secret" });
  const reason =
    "QQ answered 100016: invalid appid or secret. Check the channel's appID and appSecret.";
  expect(await connection.dropped()).toBe(reason);
  await expect(platform.check?.()).rejects.toThrow(reason);
  const { error } = qqSchema.safeParse({ ...qq.config, appID: 102, maxGwRetries: 5 });
  expect(error?.issues).toMatchObject([{ message: expect.stringMatching(/Qwen.*not support/) }]);
});
