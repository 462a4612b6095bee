import { createCipheriv, hash, randomBytes } from "node:crypto";
import { MINUTE_MS, SECOND_MS } from "@homeward/base";
import { findFreePort } from "@homeward/testkit/ports.ts";
import { expect, onTestFinished, test } from "vitest";
import { createTestHost, partFor, permissionCardFor, until } from "../../chat/host.fixture.ts";
import { feishuDialect } from "./cards.ts";
import { feishuSchema } from "./config.ts";
import { APP_ID, elementsOf, GROUP, startFeishu } from "./feishu-server.fixture.ts";
import { createFeishu } from "./platform.ts";

const OWNER = { id: "ou_42", name: "Maintainer" };

async function create(keys = {}) {
  const bed = createTestHost();
  const feishu = await startFeishu(bed.host.now);
  onTestFinished(feishu.server.close);
  const platform = createFeishu(feishuSchema.parse({ ...feishu.config, ...keys }), bed.host);
  return { ...bed, feishu, platform, owner: { address: platform.addressOf!(OWNER.id)! } };
}

async function start(keys = {}) {
  const bed = await create(keys);
  const connection = await bed.connect(bed.platform);
  async function hear(fields = {}, where = "direct") {
    const before = bed.received.length;
    bed.feishu.say(OWNER, "hello", where, fields);
    await until(() => bed.received.length > before);
    return bed.received[before]!;
  }
  return { ...bed, connection, hear };
}

function item(msg_type: string, content: object, senderId = "ou_43") {
  const body = { content: JSON.stringify(content) };
  return { message_id: "om_old", msg_type, sender: { id: senderId }, body };
}

test("an App ID that the SDK would silently ignore is refused, as is a webhook without keys", () => {
  const base = { type: "feishu", clientId: APP_ID, clientSecret: "secret" };
  expect(() => feishuSchema.parse({ ...base, clientId: "cli_123" })).toThrow(/16 hexadecimal/);
  expect(() => feishuSchema.parse({ ...base, webhookPort: 9321, encryptKey: "key" })).toThrow(
    /needs verificationToken and encryptKey/,
  );
});

test("a wrong secret is named, and not tried again at once", async () => {
  const { clock, connection, feishu, platform } = await start({ clientSecret: "wrong" });
  expect(await connection.dropped()).toMatch(/^Feishu answered 514: auth failed\. Check the/);
  await expect(platform.check?.()).rejects.toThrow(/10014.+clientSecret/);
  clock.jump(5 * MINUTE_MS);
  await connection.dialIfDue();
  expect(feishu.state.dials).toBe(1);
});

test("a handshake that fails is a drop, though the SDK reports none", async () => {
  const { connect, feishu, platform } = await create();
  feishu.state.socketUrl = "not a URL";
  expect(await (await connect(platform)).dropped()).toMatch(/SDK says: .*WebSocket error/);
});

test("a message that cannot be stored is answered with 500, so that it comes again", async () => {
  const { feishu, state } = await start();
  state.isDiskFull = true;
  feishu.say(OWNER, "hello");
  await until(() => feishu.answers.length > 0);
  expect(feishu.answers).toEqual([{ code: 500 }]);
});

test("a slow look-up costs the quote, and neither the 3 s answer nor the order", async () => {
  const { clock, feishu, hear, received } = await start();
  await hear();
  const lookUp = Promise.withResolvers<void>();
  onTestFinished(() => lookUp.resolve());
  feishu.state.lookUpGate = lookUp.promise;
  feishu.say(OWNER, "slow", "direct", { parent_id: "om_old" });
  feishu.say({ id: "ou_43", name: "Reviewer" }, "quick");
  await until(() => feishu.state.nameCalls === 2);
  await clock.advance(2 * SECOND_MS);
  await until(() => feishu.unacknowledged.size === 0);
  expect(received.map(({ prompt }) => prompt)).toEqual(["hello", "slow", "quick"]);
});

test("without the scope for names a sender is shown by id, and Feishu is asked once", async () => {
  const { feishu, hear } = await start();
  feishu.state.hasNameScope = false;
  expect([(await hear()).sender.name, (await hear()).sender.name]).toEqual([OWNER.id, OWNER.id]);
  expect(feishu.state.nameCalls).toBe(1);
});

test("mentions become names, and only ours or a reply to us addresses us", async () => {
  const { feishu, hear } = await start();
  const mentions = [{ key: "@_user_10", id: { open_id: "ou_43" }, name: "Reviewer" }];
  const other = { mentions, content: '{"text":"ask @_user_10"}' };
  expect(await hear(other, "group")).toMatchObject({ typed: "ask @Reviewer", mentioned: false });

  const card = { body: { elements: [{ tag: "markdown", content: "!rm x" }] } };
  feishu.history.set("om_old", [item("interactive", card, APP_ID)]);
  expect(await hear({ ...other, parent_id: "om_old" }, "group")).toMatchObject({
    typed: "ask @Reviewer",
    quoted: "!rm x",
    mentioned: true,
  });
});

test("forwarded words are never typed, and posts and files are read", async () => {
  const { feishu, hear, platform } = await start();
  const of = (message_type: string, content: object, fields = {}) =>
    hear({ message_type, content: JSON.stringify(content), ...fields });
  feishu.history.set("om_run", [item("merge_forward", {}), item("text", { text: "/approve" })]);
  const forwarded = { typed: undefined, quoted: "/approve" };
  expect(await of("merge_forward", {}, { message_id: "om_run" })).toMatchObject(forwarded);
  expect(await of("interactive", { elements: [[{ text: "/approve" }]] })).toMatchObject(forwarded);

  const link = { tag: "a", text: "log", href: "https://example.com" };
  const lines = [[{ tag: "text", text: "see " }, link], [{ tag: "img", image_key: "img_1" }]];
  expect(await of("post", { title: "Red", content: lines })).toMatchObject({
    prompt: "Red\nsee log (https://example.com)",
    attachments: [{ kind: "image" }],
  });
  expect((await of("sticker", { file_key: "s" })).prompt).toMatch(/cannot be passed on/);

  const video = await of("media", { file_key: "file_1", image_key: "cover", file_name: "a.mp4" });
  expect(video.attachments).toMatchObject([{ kind: "file", name: "a.mp4" }]);
  feishu.resources.set("file_1", new Uint8Array([7]));
  feishu.expireTokens();
  expect([...(await platform.media!.fetch!(video.attachments![0]!))]).toEqual([7]);
});

test("a reply in a group answers its message, or goes to the group once that is recalled", async () => {
  const { feishu, hear, platform } = await start();
  const message = await hear({}, "group");
  await platform.send(partFor(message, "One."));
  feishu.recalled.add(message.id);
  await platform.send(partFor(message, "Two."));
  expect(feishu.sent).toMatchObject([
    { chatId: GROUP, repliesTo: message.id },
    { chatId: GROUP, repliesTo: undefined },
  ]);
});

test("a sixth message in a second waits, and a sixth table goes as plain text", async () => {
  const { clock, feishu, owner, platform } = await create();
  for (let count = 0; count < 5; count++) await platform.send(partFor(owner, "Done."));
  const tables = partFor(owner, "| a |\n| - |\n| 1 |\n\n".repeat(6));
  expect(await platform.send(tables)).toMatchObject({ outcome: "deferred", retryAfterMs: 1000 });
  clock.jump(SECOND_MS);
  expect((await platform.send(tables)).outcome).toBe("bad-markup");
  expect((await platform.send({ ...tables, plain: true })).outcome).toBe("sent");
  expect(feishu.posted()[5]?.shown).toBe(tables.text);
});

test.each(["语", '"', "\u001b"])("a full card of %j stays under 30 KB", async (character) => {
  const { owner, platform } = await create();
  const card = permissionCardFor(owner, character.repeat(feishuDialect.limit.size));
  expect((await platform.cards!.post({ ...card, title: "语".repeat(80) })).outcome).toBe("sent");
});

test("an agent's Markdown can ring nobody and load no image, and its code is kept", () => {
  expect(feishuDialect.fromMarkdown?.("<at id=all></at> ![a](b) `Vec<T>` <https://a.b>")).toBe(
    "&#60;at id=all>&#60;/at> [a](b) `Vec<T>` <https://a.b>",
  );
});

test("collapsible folds a long reply between blocks, but never its label or a request", async () => {
  const { feishu, owner, platform } = await create({ collapsible: true, collapsibleThreshold: 5 });
  const [head, rest] = ["&#91;default&#93;\n\nFirst.\n\n", "```\na\n\nb\n```"];
  await platform.send(partFor(owner, head + rest));
  await platform.cards!.post(permissionCardFor(owner, head + rest));
  expect(feishu.sent.map(({ content }) => elementsOf(content))).toMatchObject([
    [{ content: head }, { tag: "collapsible_panel", elements: [{ content: rest }] }],
    [{ content: head + rest }, { tag: "button" }, { tag: "button" }],
  ]);
});

test("a press names its presser and chat, and is answered with a toast", async () => {
  const { feishu, owner, platform, presses, state } = await start();
  await platform.cards!.post(permissionCardFor(owner, "Push?"));
  state.acceptsPresses = false;
  feishu.press(OWNER, "card.1:approve");
  await until(() => feishu.answers.length > 0);
  expect(presses).toEqual([{ value: "card.1:approve", senderId: OWNER.id, thread: "oc_ou_42" }]);
  const toast = { type: "warning", content: "This is not yours." };
  expect(feishu.answers).toEqual([{ code: 200, data: { toast } }]);
});

test("a message has a reaction while its turn runs", async () => {
  const { feishu, owner, platform } = await create();
  await platform.onTurn?.({ ...owner, messageId: "om_1", state: "started" });
  expect([...feishu.reactions.values()]).toEqual(["OnIt"]);
  await platform.onTurn?.({ ...owner, messageId: "om_1", state: "failed" });
  expect(feishu.reactions.size).toBe(0);
});

test("a webhook proves its address, and takes only what is sealed, signed and stored", async () => {
  const keys = { webhookPort: await findFreePort(), verificationToken: "token", encryptKey: "key" };
  const { feishu, platform, received, state } = await create(keys);
  await platform.start?.();
  onTestFinished(() => platform.stop?.());

  function seal(json: object) {
    const iv = randomBytes(16);
    const cipher = createCipheriv("aes-256-cbc", hash("sha256", "key", "buffer"), iv);
    const bytes = Buffer.concat([iv, cipher.update(JSON.stringify(json)), cipher.final()]);
    return `{ "encrypt": "${bytes.toString("base64")}" }`;
  }
  function post(body: string, key = "key") {
    const headers = {
      "x-lark-request-timestamp": "1",
      "x-lark-request-nonce": "2",
      "x-lark-signature": hash("sha256", `12${key}${body}`),
    };
    return fetch(`http://127.0.0.1:${keys.webhookPort}/`, { method: "POST", headers, body });
  }
  const event = feishu.messageEvent(OWNER, "hello");
  const withToken = (token: string) => ({ ...event, header: { ...event.header, token } });

  const proof = await post(seal({ type: "url_verification", token: "token", challenge: "c" }), "");
  expect(await proof.json()).toEqual({ challenge: "c" });
  const refused = [
    await post(JSON.stringify(withToken("token"))),
    await post(seal(withToken("token")), "another key"),
    await post(seal(withToken("another token"))),
  ];
  expect([refused.map(({ status }) => status), received]).toEqual([[401, 401, 401], []]);
  state.isDiskFull = true;
  expect((await post(seal(withToken("token")))).status).toBe(500);
  state.isDiskFull = false;
  expect((await post(seal(withToken("token")))).status).toBe(200);
  expect([received.map(({ prompt }) => prompt), platform.connect]).toEqual([["hello"], undefined]);
  await expect((await create(keys)).platform.start?.()).rejects.toThrow(/Change webhookPort/);
});
