import { DAY_MS, MINUTE_MS } from "@homeward/base";
import { expect, onTestFinished, test } from "vitest";
import { createTestHost, partFor, until } from "../../chat/host.fixture.ts";
import { weixinSchema } from "./config.ts";
import { startIlink, TOKEN } from "./ilink-server.fixture.ts";
import { createWeixin } from "./platform.ts";

const OWNER = { id: "o9cq80Ab@im.wechat" };

async function start(keys = {}) {
  const bed = createTestHost();
  const weixin = await startIlink(bed.host.now);
  onTestFinished(weixin.close);
  const platform = createWeixin(weixinSchema.parse({ ...weixin.config, ...keys }), bed.host);
  const collect = (signal = new AbortController().signal) =>
    platform.polling!.collect({ mayWait: true, signal });
  async function hear(...said: Parameters<typeof weixin.say>) {
    weixin.say(...said);
    await collect();
    return bed.received.at(-1)!;
  }
  return { ...bed, weixin, platform, collect, hear };
}

test("two messages whose ids a float cannot tell apart are two messages", async () => {
  const { hear } = await start();
  const ids = [(await hear(OWNER, "one")).id, (await hear(OWNER, "two")).id];
  expect(ids).toEqual([`${OWNER.id}:7400000000000000001`, `${OWNER.id}:7400000000000000002`]);
});

test("a held poll brings a message as it comes, and ends when Homeward stops", async () => {
  const { collect, received, weixin } = await start();
  weixin.state.holdsPolls = true;
  const first = collect();
  await until(() => weixin.state.polls === 1);
  weixin.say(OWNER, "hello");
  await first;
  expect(received).toHaveLength(1);

  const stopping = new AbortController();
  const second = collect(stopping.signal);
  await until(() => weixin.state.polls === 2);
  stopping.abort();
  await expect(second).rejects.toThrow(/aborted/);
});

test("our own messages are not heard, and neither a quote nor a transcript can be a command", async () => {
  const { hear, received } = await start();
  await hear(OWNER, "ours", { message_type: 2 });
  expect(received).toEqual([]);
  const ref_msg = { message_item: { type: 1, text_item: { text: "!rm -rf ." } } };
  const quoting = { item_list: [{ type: 1, text_item: { text: "why?" }, ref_msg }] };
  expect(await hear(OWNER, "", quoting)).toMatchObject({ typed: "why?", quoted: "!rm -rf ." });
  const spoken = { item_list: [{ type: 3, voice_item: { text: "!ls" } }] };
  expect(await hear(OWNER, "", spoken)).toMatchObject({ prompt: "!ls", typed: undefined });
});

test("a file is decrypted with its key in any of three forms, and fetched only from Weixin", async () => {
  const { hear, platform, weixin } = await start();
  const bytes = Buffer.from("sixteen bytes...");
  const { aes_key, ...keyless } = weixin.holdFile(bytes);
  const item_list = [
    { type: 4, file_item: { file_name: "a.log", media: weixin.holdFile(bytes, "hex") } },
    { type: 2, image_item: { media: weixin.holdFile(bytes, "bytes") } },
    { type: 2, image_item: { media: keyless, aeskey: atob(aes_key) } },
    { type: 5, video_item: { media: { full_url: "https://weixin.qq.com.invalid/a" } } },
  ];
  const { attachments = [] } = await hear(OWNER, "", { item_list });
  const fetched = attachments.map((each) => platform.media?.fetch?.(each).catch(String));
  const refusal = expect.stringMatching(/own hosts/);
  expect(await Promise.all(fetched)).toEqual([bytes, bytes, bytes, refusal]);
  expect(attachments[0]).toMatchObject({ kind: "file", name: "a.log" });
});

test("an eleventh or a late reply is held, and goes with the newest token", async () => {
  const { clock, hear, platform, weixin } = await start();
  const message = await hear(OWNER, "one");
  for (let sent = 0; sent < 10; sent++) await platform.send(partFor(message, "part"));
  const part = partFor(message, "eleventh");
  expect(await platform.send(part)).toMatchObject({ outcome: "held", retryAfterMs: MINUTE_MS });
  const next = await hear(OWNER, "two");
  expect(await platform.send({ ...part, latestAddress: next.address })).toEqual({
    outcome: "sent",
  });
  expect(weixin.messages.at(-1)).toMatchObject({ sent: "eleventh", clientId: part.id });
  clock.jump(DAY_MS + 1);
  expect(await platform.send(partFor(next, "late"))).toMatchObject({ outcome: "held" });
});

test("an expired login is named and left alone, keeps the reply, and a new one needs no restart", async () => {
  const { collect, hear, login, platform, weixin } = await start({ token: undefined });
  await expect(collect()).rejects.toThrow(/not logged in.*homeward login/);
  login.credentials = { token: TOKEN };
  const part = partFor(await hear(OWNER, "one"), "Done.");

  weixin.state.token = "renewed";
  await expect(collect()).rejects.toThrow(/expired.*homeward login/);
  await expect(platform.check?.()).rejects.toThrow(/expired/);
  expect(await platform.send(part)).toMatchObject({ outcome: "held" });
  weixin.state.token = TOKEN;
  await expect(collect()).rejects.toThrow(/expired/);

  weixin.state.token = "renewed";
  login.credentials = { token: "renewed" };
  expect(await platform.send(part)).toEqual({ outcome: "sent" });
  expect((await hear(OWNER, "two")).prompt).toBe("two");
});

test("the bot is shown typing from a turn's start to its end", async () => {
  const { hear, platform, weixin } = await start();
  const { id: messageId, address } = await hear(OWNER, "one");
  const states = ["started", "completed"] as const;
  for (const state of states) await platform.onTurn?.({ messageId, address, state });
  expect(weixin.typing).toEqual([1, 2].map((status) => ({ user: OWNER.id, status })));
});
