import { HOUR_MS, MINUTE_MS } from "@homeward/base";
import { expect, onTestFinished, test } from "vitest";
import { createTestHost, partFor, permissionCardFor, until } from "../../chat/host.fixture.ts";
import type { Card } from "../../chat/outbox/card.ts";
import { dingtalkSchema } from "./config.ts";
import { BOT_ID, GROUP, startDingTalk } from "./dingtalk-server.fixture.ts";
import { createDingTalk } from "./platform.ts";

const OWNER = { id: "0421", name: "Maintainer" };

async function start(keys = {}) {
  const bed = createTestHost();
  const dingtalk = await startDingTalk(bed.host.now);
  onTestFinished(dingtalk.server.close);
  const config = dingtalkSchema.parse({ ...dingtalk.config, interactiveCards: {}, ...keys });
  const platform = createDingTalk(config, bed.host);
  const connection = await bed.connect(platform);
  async function hear(fields = {}, where = "direct") {
    const before = bed.received.length;
    dingtalk.say(OWNER, "hello", where, fields);
    await until(() => bed.received.length > before);
    return bed.received[before]!;
  }
  return { ...bed, dingtalk, platform, connection, hear };
}

test("a ping is echoed, and a disconnect leads to a dial with a new ticket", async () => {
  const { clock, connection, dingtalk, hear } = await start();
  dingtalk.push("ping", { opaque: "123" }, "SYSTEM");
  await until(() => dingtalk.answers.length > 0);
  const echo = { code: 200, headers: { topic: "ping" }, data: '{"opaque":"123"}' };
  expect(dingtalk.answers).toMatchObject([echo]);

  dingtalk.push("disconnect", { reason: "connection is expired" }, "SYSTEM");
  expect(await connection.dropped()).toBe("DingTalk asked for a new connection.");
  clock.jump(MINUTE_MS);
  await connection.dialIfDue();
  expect((await hear()).typed).toBe("hello");
});

test("a message that cannot be stored is not acknowledged, and one that cannot be read is", async () => {
  const { connection, dingtalk, state } = await start();
  dingtalk.say(OWNER, "hello", "direct", { msgId: undefined });
  await until(() => dingtalk.unacknowledged.size === 0);
  state.isDiskFull = true;
  dingtalk.say(OWNER, "hello");
  expect(await connection.dropped()).toMatch(/The disk is full/);
  expect(dingtalk.unacknowledged.size).toBe(1);
});

test("wrong credentials are named, never quoted, and not tried again at once", async () => {
  const { clock, connection, dingtalk, platform } = await start({ clientSecret: "wrong-secret" });
  const advice = "Check the channel's clientId and clientSecret.";
  expect(await connection.dropped()).toBe(`DingTalk answered authFailed: authFailed. ${advice}`);
  await expect(platform.check?.()).rejects.toThrow(
    `DingTalk answered 40089: 不合法的corpid或corpsecret. ${advice}`,
  );
  clock.jump(5 * MINUTE_MS);
  await connection.dialIfDue();
  expect(dingtalk.state.dials).toBe(1);
});

test("a reply goes by webhook while that lives, and then as the robot", async () => {
  const { clock, dingtalk, hear, platform } = await start();
  const [direct, group] = [await hear(), await hear({}, "group")];
  await platform.send(partFor(direct, "\\[default\\]\n\nDone.", { title: "Done." }));
  dingtalk.webhooks.clear();
  await platform.send(partFor(direct, "It is forgotten early."));
  clock.jump(2 * HOUR_MS);
  await platform.send(partFor(group, "It has run out."));
  expect(dingtalk.sent).toMatchObject([
    { via: "webhook", chat: OWNER.id, title: "Done." },
    { via: "robot", chat: OWNER.id },
    { via: "robot", chat: GROUP },
  ]);
  expect(platform.chatOf?.(direct.address)).toBe(platform.chatOf?.(platform.addressOf!(OWNER.id)!));
});

test("a mention is an id by webhook, and only a name as the robot", async () => {
  const { clock, dingtalk, hear, platform } = await start({ atSender: true });
  const message = await hear({}, "group");
  const part = partFor(message, `${platform.dialect.mention?.(message.address, "markup")} Done.`);
  await platform.send(part);
  clock.jump(2 * HOUR_MS);
  await platform.send(part);
  expect(dingtalk.posted()).toMatchObject([
    { sent: "@0421 Done.", mention: OWNER.id },
    { sent: "@Maintainer Done.", mention: undefined },
  ]);
});

test("a webhook or a file on another host is not called", async () => {
  const { dingtalk, hear, host, platform } = await start();
  const other = await startDingTalk(host.now);
  onTestFinished(other.server.close);
  other.webhooks.set("1", { chat: "other", expiresAtMs: Number.POSITIVE_INFINITY });
  const sessionWebhook = `${other.server.baseUrl}/robot/sendBySession?session=1`;
  await platform.send(partFor(await hear({ sessionWebhook }), "Done."));
  expect([dingtalk.sent.map(({ via }) => via), other.sent]).toEqual([["robot"], []]);

  dingtalk.state.fileHost = other.server.baseUrl;
  await expect(platform.media?.fetch?.({ kind: "file", ref: "1" })).rejects.toThrow(/own hosts/);
});

test("someone outside the organisation gets no card, and a late reply waits for their next message", async () => {
  const { clock, hear, platform } = await start();
  const message = await hear({ senderStaffId: undefined });
  expect(message.sender.id).toBe("$:LWCP_v1:$0421");
  expect((await platform.cards!.post(permissionCardFor(message, "Push?"))).outcome).toBe("refused");
  clock.jump(2 * HOUR_MS);
  const late = partFor(message, "Done.");
  expect((await platform.send(late)).outcome).toBe("held");
  const { address: latestAddress } = await hear({ senderStaffId: undefined });
  expect(await platform.send({ ...late, latestAddress })).toEqual({ outcome: "sent" });
});

test.each([
  [200, { invalidStaffIdList: [OWNER.id] }, "refused"],
  [200, { flowControlledStaffIdList: [OWNER.id] }, "held"],
  [200, { errcode: 42001 }, "sent"],
  [200, { errcode: 60020, errmsg: "not in the list" }, "refused"],
  [403, { code: "Forbidden.AccessDenied.QpsLimitForApi" }, "deferred"],
  [403, { code: "Forbidden.AccessDenied.AccessTokenPermissionDenied" }, "refused"],
  [502, {}, "unclear"],
])("a send that first gets %i %j is %s", async (status, body, outcome) => {
  const { dingtalk, platform } = await start();
  dingtalk.state.nextAnswer = Response.json(body, { status });
  const part = partFor({ address: platform.addressOf!(OWNER.id)! }, "Done.");
  expect((await platform.send(part)).outcome).toBe(outcome);
  expect(dingtalk.sent).toHaveLength(outcome === "sent" ? 1 : 0);
});

test("a card that was made and not delivered is refused", async () => {
  const { dingtalk, hear, platform } = await start();
  const deliverResults = [{ success: false, errorMsg: "spaceId is illegal" }];
  dingtalk.state.nextAnswer = Response.json({ success: true, result: { deliverResults } });
  expect(await platform.cards!.post(permissionCardFor(await hear(), "Push?"))).toEqual({
    outcome: "refused",
    reason: "DingTalk did not deliver the card: spaceId is illegal",
  });
});

test("finishing a streamed card is safe to repeat", async () => {
  const { dingtalk, hear, platform } = await start();
  const card = {
    ...permissionCardFor(await hear(), "So"),
    kind: "reply",
    state: "running",
  } as Card;
  await platform.cards!.post(card);
  const last = { ...card, text: "So far.", state: "failed", buttons: [] } as Card;
  for (const _ of [1, 2]) {
    expect(await platform.cards!.update!(last, card.id)).toEqual({ outcome: "sent" });
  }
  const fields = {
    content: "So far.",
    flowStatus: "3",
    statusLine: "Failed",
    stop_action: "false",
  };
  expect(dingtalk.sent).toMatchObject([{ card: { fields, isFinal: true } }]);
});

test("only one submitted choice, or cancelling, answers a permission card", async () => {
  const { dingtalk, presses } = await start();
  for (const params of [
    {},
    { form: { decision: ["approve", "deny"] } },
    { form: { decision: { value: ["approve-always"] } }, user_cancel: "false" },
    { form: { decision: ["approve"] }, user_cancel: "true" },
  ]) {
    dingtalk.act(OWNER, "card.1", { actionIds: ["1"], params });
  }
  await until(() => dingtalk.unacknowledged.size === 0);
  expect(presses.map(({ value }) => value)).toEqual(["card.1:approve-always", "card.1:deny"]);
});

test("an image goes as a picture and any other file by its name, with a renewed token", async () => {
  const { dingtalk, hear, platform } = await start();
  const file = { ...partFor(await hear(), ""), bytes: new Uint8Array([1, 2]) };
  await platform.media!.send!({ ...file, kind: "image", name: "a.png" });
  dingtalk.expireTokens();
  await platform.media!.send!({ ...file, kind: "file", name: "报告.PDF" });
  expect(dingtalk.files).toMatchObject([
    { msgKey: "sampleImageMsg" },
    { msgKey: "sampleFile", fields: { fileName: "报告.PDF", fileType: "pdf" } },
  ]);
});

test("what is quoted, forwarded or spoken is never typed, and each kind of file is found", async () => {
  const { hear } = await start();
  const of = (msgtype: string, content: object) => hear({ msgtype, content, text: undefined });
  const repliedMsg = { senderId: BOT_ID, msgType: "text", content: { text: "!rm x" } };
  expect(
    await hear({ isInAtList: false, text: { content: "why", repliedMsg } }, "group"),
  ).toMatchObject({ typed: "why", quoted: "!rm x", mentioned: true });
  expect(
    await hear({ isInAtList: false, quoteMessage: { text: { content: "old" } } }, "group"),
  ).toMatchObject({ quoted: "old", mentioned: false });
  const chatRecord = JSON.stringify([{ senderName: "Reviewer", content: "/approve" }]);
  expect(await of("chatRecord", { chatRecord })).toMatchObject({
    typed: undefined,
    quoted: "Reviewer: /approve",
  });
  expect(await of("audio", { downloadCode: "a", recognition: "/clear" })).toMatchObject({
    typed: undefined,
    prompt: "/clear",
  });
  const richText = [{ text: "see " }, { type: "picture", downloadCode: "p" }, { text: "this" }];
  expect(await of("richText", { richText })).toMatchObject({
    prompt: "see this",
    attachments: [{ kind: "image", ref: "p" }],
  });
  expect((await of("file", { downloadCode: "f", fileName: "a.zip" })).attachments).toEqual([
    { kind: "file", name: "a.zip", ref: "f" },
  ]);
  expect((await of("unknownMsgType", {})).prompt).toMatch(/cannot be passed on/);
});

test("Qwen Code's card keys choose the cards, and those with no meaning here are named", () => {
  const base = { type: "dingtalk", clientId: "a", clientSecret: "b", baseUrl: "http://127.0.0.1" };
  const cardsOf = (interactiveCards?: object) =>
    createDingTalk(dingtalkSchema.parse({ ...base, interactiveCards }), createTestHost().host)
      .cards;
  expect([cardsOf(), cardsOf({ enabled: false })]).toEqual([undefined, undefined]);
  expect(cardsOf({ statusCard: { enabled: false } })).toMatchObject({
    hasButtons: true,
    streamEveryMs: undefined,
  });
  expect(cardsOf({ permissionCard: { enabled: false } })?.hasButtons).toBe(false);
  expect(() => cardsOf({ questionCard: {} })).toThrow(/questionCard.+does not support/);
  expect(() => cardsOf({ permissionCard: { timeoutMs: 1 } })).toThrow(
    /timeoutMs.+does not support/,
  );
});
