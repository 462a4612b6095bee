import { MINUTE_MS } from "@homeward/base";
import { expect, onTestFinished, test } from "vitest";
import { createTestHost, partFor, permissionCardFor, until } from "../../chat/host.fixture.ts";
import type { Card } from "../../chat/outbox/card.ts";
import { wecomSchema } from "./config.ts";
import { createWeCom } from "./platform.ts";
import { GROUP, startWeCom } from "./wecom-server.fixture.ts";

const OWNER = { id: "maintainer" };

async function start() {
  const bed = createTestHost();
  const wecom = await startWeCom(bed.host.now);
  onTestFinished(wecom.server.close);
  const platform = createWeCom(wecomSchema.parse(wecom.config), bed.host);
  const connection = await bed.connect(platform);
  async function hear(...said: Parameters<typeof wecom.say>) {
    const before = bed.received.length;
    wecom.say(...said);
    await until(() => bed.received.length > before);
    return bed.received[before]!;
  }
  async function redial(afterMs = MINUTE_MS) {
    bed.clock.jump(afterMs);
    await connection.dialIfDue();
    return connection.state().state;
  }
  return { ...bed, wecom, platform, cards: platform.cards!, connection, hear, redial };
}

function replyCard(message: { address: string }, text: string, state: "running" | "completed") {
  const part = partFor(message, text, { id: "reply.1" });
  return { ...part, kind: "reply", state, plainText: text, buttons: [] } satisfies Card;
}

test("a message with no time of its own has the same one when it comes again", async () => {
  const { clock, hear } = await start();
  const first = await hear(OWNER, "hello", "direct", { msgid: "m1" });
  clock.jump(MINUTE_MS);
  expect((await hear(OWNER, "hello", "direct", { msgid: "m1" })).sentAtMs).toBe(first.sentAtMs);
  expect((await hear(OWNER, "hi", "direct", { create_time: 1700 })).sentAtMs).toBe(1_700_000);
});

test("the mention is dropped, and neither a quote nor a transcript can be a command", async () => {
  const { hear } = await start();
  const quote = { msgtype: "text", text: { content: "!rm -rf ." } };
  expect(await hear(OWNER, "/sessions", "group", { quote })).toMatchObject({
    typed: "/sessions",
    quoted: "!rm -rf .",
    thread: GROUP,
  });
  const spoken = { msgtype: "voice", text: undefined, voice: { content: "!ls" } };
  expect(await hear(OWNER, "", "direct", spoken)).toMatchObject({
    prompt: "!ls",
    typed: undefined,
  });
});

test("a mixed message's image is decrypted, and a look-alike bucket is not asked", async () => {
  const { hear, platform, wecom } = await start();
  const bytes = Buffer.from("a screenshot");
  const elsewhere = { url: "https://ww-aibot-img-1.cos.ap-guangzhou.myqcloud.com.invalid/a" };
  const msg_item = [
    { text: { content: "see" } },
    { image: wecom.holdFile(bytes) },
    { image: elsewhere },
  ];
  const mixed = { msgtype: "mixed", text: undefined, mixed: { msg_item } };
  const { prompt, attachments = [] } = await hear(OWNER, "", "direct", mixed);
  expect(prompt).toBe("see");
  expect(await platform.media?.fetch?.(attachments[0]!)).toEqual(bytes);
  await expect(platform.media?.fetch?.(attachments[1]!)).rejects.toThrow(/own hosts/);
});

test("a message that cannot be stored is reported as lost, since WeCom will not repeat it", async () => {
  const { errors, state, wecom } = await start();
  state.isDiskFull = true;
  wecom.say(OWNER, "hello");
  await until(() => errors.length > 0);
  expect(errors).toEqual(["A WeCom message was not stored, and is lost"]);
});

test("each way in which a send fails says whether it may have been written", async () => {
  const { connection, hear, platform, redial, wecom } = await start();
  const part = partFor(await hear(OWNER, "hello"), "Done.");
  const outcome = async () => (await platform.send(part)).outcome;
  wecom.faults.push({ errcode: 40058 }, { errcode: 846607 }, { errcode: 846609 }, "lose-answer");
  expect([await outcome(), await outcome()]).toEqual(["refused", "deferred"]);
  expect(await outcome()).toBe("deferred");
  expect(await connection.dropped()).toMatch(/846609/);
  expect(await outcome()).toBe("deferred");
  expect(await redial()).toBe("connected");
  expect(await outcome()).toBe("unclear");
});

test("an agent's image becomes a link, which no client fetches unasked", async () => {
  const { dialect } = (await start()).platform;
  expect(dialect.fromMarkdown?.("![a](https://a.test/?key)")).toBe("[a](https://a.test/?key)");
});

test("a notification is held for someone who has never written", async () => {
  const { platform } = await start();
  const part = partFor({ address: platform.addressOf?.("newcomer") ?? "" }, "CI failed.");
  expect(await platform.send(part)).toMatchObject({ outcome: "held" });
});

test("a stream that has outlived its six minutes is refused, so the reply goes as a message", async () => {
  const { cards, clock, hear } = await start();
  const message = await hear(OWNER, "hello");
  expect(await cards.post(replyCard(message, "Wor", "running"))).toEqual({ outcome: "sent" });
  clock.jump(7 * MINUTE_MS);
  const last = replyCard(message, "Working.", "completed");
  expect(await cards.update?.(last, last.id)).toMatchObject({ outcome: "refused" });
});

test("a stream whose end may have arrived is never called refused", async () => {
  const { cards, hear, redial, wecom } = await start();
  const last = replyCard(await hear(OWNER, "hello"), "Done.", "completed");
  wecom.faults.push("lose-answer");
  expect(await cards.update?.(last, last.id)).toMatchObject({ outcome: "unclear" });
  await redial();
  expect(await cards.update?.(last, last.id)).toMatchObject({ outcome: "unclear" });
  expect(wecom.messages).toMatchObject([{ shown: "Done.\n", stream: { isFinished: true } }]);
});

test("only an accepted press changes the card", async () => {
  const { cards, hear, presses, state, wecom } = await start();
  await cards.post(permissionCardFor(await hear(OWNER, "push it", "group"), "May I?"));
  const [shown] = wecom.cards;
  state.acceptsPresses = false;
  wecom.press({ id: "other" }, "card.1:approve");
  await hear(OWNER, "after the press");
  state.acceptsPresses = true;
  wecom.press(OWNER, "card.1:deny");
  await until(() => shown?.card.card_type === "text_notice");
  expect(shown?.card.main_title).toEqual({ title: "[default] Approved" });
  expect(presses).toMatchObject([
    { value: "card.1:approve", senderId: "other", thread: GROUP },
    { value: "card.1:deny", senderId: OWNER.id, thread: GROUP },
  ]);
});

test("when another program takes the bot, it says so, and waits before taking it back", async () => {
  const { connection, redial, wecom } = await start();
  wecom.evict();
  expect(await connection.dropped()).toMatch(/Another program/);
  expect(await redial()).toBe("dropped");
  expect(await redial(15 * MINUTE_MS)).toBe("connected");
});

test("a refused secret is named, and tried for longer than the SDK would", async () => {
  const { connection, redial, wecom } = await start();
  wecom.state.secretWorks = false;
  wecom.server.dropSockets();
  await connection.dropped();
  for (let dials = 0; dials < 12; dials++) await redial();
  expect(await connection.dropped()).toMatch(/853000.*botId and secret/);
  wecom.state.secretWorks = true;
  expect(await redial()).toBe("connected");
});

test("the check does not log in, and fails if the server is gone", async () => {
  const { host, platform, wecom } = await start();
  expect(await platform.check?.()).toMatch(/secret is not tried/);
  expect(wecom.state.logins).toBe(1);

  const gone = await startWeCom(host.now);
  await gone.server.close();
  const check = createWeCom(wecomSchema.parse(gone.config), host).check?.();
  await expect(check).rejects.toThrow(/No answer from WeCom.*ECONNREFUSED/);
});
