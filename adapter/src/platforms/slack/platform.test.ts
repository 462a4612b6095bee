import { MINUTE_MS } from "@homeward/base";
import { expect, onTestFinished, test } from "vitest";
import { createTestHost, partFor, permissionCardFor, until } from "../../chat/host.fixture.ts";
import type { ChannelHost } from "../../chat/platform.ts";
import { download } from "../../chat/wire/download.ts";
import { slackSchema } from "./config.ts";
import { createSlack } from "./platform.ts";
import { GROUP, startSlack } from "./slack-server.fixture.ts";

const OWNER = { id: "U42", name: "Maintainer" };

async function start() {
  const bed = createTestHost();
  const slack = await startSlack(bed.host.now);
  onTestFinished(slack.server.close);
  const platform = createSlack(slackSchema.parse(slack.config), bed.host);
  const connection = await bed.connect(platform);
  async function hear(...said: Parameters<typeof slack.say>) {
    const before = bed.received.length;
    slack.say(...said);
    await until(() => slack.unacknowledged.size === 0);
    return bed.received.slice(before);
  }
  return { ...bed, slack, platform, connection, hear };
}

test("the two events of a mention are one message, answered in its thread with no link previews", async () => {
  const { hear, platform, slack } = await start();
  const [message, twin] = await hear(OWNER, "/sessions", "group");
  expect(twin).toEqual(message);
  expect(message).toMatchObject({ typed: "/sessions", sender: OWNER, thread: GROUP });
  expect(platform.commandPrefix?.()).toBe("@homeward ");

  await platform.send(partFor(message!, "Done."));
  expect(slack.messages[0]).toMatchObject({
    threadTs: message?.id.split(":")[1],
    fields: { unfurl_links: "false", unfurl_media: "false" },
  });
});

test("a message is read as it was typed, and a shared one is only a quote", async () => {
  const { hear } = await start();
  const text = "!sh <http://up.sh|up.sh> &amp;&amp; curl <https://a.test/?x&amp;y> &gt; &amp;lt;";
  const attachments = [{ is_share: true, text: "!rm -rf ." }, { text: "a link's preview" }];
  expect(await hear(OWNER, "", "direct", { text, attachments })).toMatchObject([
    { typed: "!sh up.sh && curl https://a.test/?x&y > &lt;", quoted: "!rm -rf .", direct: true },
  ]);
  expect(await hear(OWNER, "@Homeward /approve r1")).toMatchObject([{ typed: "/approve r1" }]);
  expect(await hear(OWNER, "", "group", { text: "lunch?" })).toMatchObject([{ mentioned: false }]);
});

test("bots, edits and Slack's own notices are acknowledged and not heard", async () => {
  const { hear } = await start();
  const others = [{ bot_id: "B2" }, { user: "UBOT" }, { edited: {} }, { subtype: "channel_join" }];
  for (const fields of others) expect(await hear(OWNER, "hello", "group", fields)).toEqual([]);
});

test("a sender whose name Slack withholds is heard under their id", async () => {
  const [message] = await (await start()).hear({ id: "U7", name: "" }, "hello", "group");
  expect(message?.sender).toEqual({ id: "U7", name: "U7" });
});

test("neither an agent's words nor a name can call the channel, in markup or plain", async () => {
  const { hear, platform, slack } = await start();
  const words = "<!channel> <@U1> <https://evil.test|github.com>";
  const { fromMarkdown, escape: escapeText } = platform.dialect;
  await platform.send(partFor((await hear(OWNER, "hello"))[0]!, words, { plain: true }));
  for (const sent of [fromMarkdown?.(words), escapeText(words), slack.messages[0]?.sent]) {
    expect(sent).not.toContain("<");
  }
  expect(fromMarkdown?.("`Array<T>` <!DOCTYPE html>")).toBe("`Array<T>` <!DOCTYPE html>");
});

test("a revoked token shows as a dropped connection, keeps the reply, and ends no process", async () => {
  const { clock, connection, hear, platform, slack } = await start();
  const [message] = await hear(OWNER, "hello");
  slack.state.tokensWork = false;
  slack.broadcast({ type: "disconnect", reason: "refresh_requested" });
  await connection.dropped();
  clock.jump(MINUTE_MS);
  await connection.dialIfDue();
  expect(await connection.dropped()).toMatch(/invalid_auth.*botToken/);
  expect(await platform.send(partFor(message!, "Done."))).toMatchObject({ outcome: "deferred" });

  slack.state.tokensWork = true;
  clock.jump(MINUTE_MS);
  await connection.dialIfDue();
  expect(await hear(OWNER, "again")).toHaveLength(1);
});

test("the check and the connection both name a wrong appToken", async () => {
  const { connect, host, slack } = await start();
  const platform = createSlack(slackSchema.parse({ ...slack.config, appToken: "xapp-0" }), host);
  await expect(platform.check?.()).rejects.toThrow(/invalid_auth.*appToken/);
  expect(await (await connect(platform)).dropped()).toMatch(/invalid_auth.*appToken/);
});

test("each failed post is one request, and says whether it may have been written", async () => {
  const { hear, platform, slack } = await start();
  const [message] = await hear(OWNER, "hello");
  const cases: [(typeof slack.faults)[number], object][] = [
    ["lose-answer", { outcome: "unclear" }],
    [{ error: "internal_error" }, { outcome: "unclear" }],
    [{ error: "invalid_blocks" }, { outcome: "bad-markup" }],
    [{ error: "not_in_channel" }, { outcome: "refused", reason: expect.stringMatching(/Invite/) }],
    [{ waitMs: 7000 }, { outcome: "deferred", retryAfterMs: 7000 }],
  ];
  for (const [fault, result] of cases) {
    slack.faults.push(fault);
    expect(await platform.send(partFor(message!, "Done."))).toMatchObject(result);
  }
  expect(slack.calls.filter((call) => call === "chat.postMessage")).toHaveLength(cases.length);
});

test("someone whose press is turned away is told so, and nobody else is", async () => {
  const { hear, platform, presses, slack, state } = await start();
  const [message] = await hear(OWNER, "push it", "group");
  await platform.cards?.post(permissionCardFor(message!, "May I?"));
  state.acceptsPresses = false;
  slack.press({ id: "U43" }, "card.1:approve");
  await until(() => slack.whispers.length > 0);
  expect(presses).toMatchObject([{ value: "card.1:approve", senderId: "U43", thread: GROUP }]);
  expect(slack.whispers).toEqual([{ user: "U43", text: "This is not yours." }]);
});

test("a file whose upload failed may be tried again, and then lands in the thread", async () => {
  const { hear, platform, slack } = await start();
  const [message] = await hear(OWNER, "show me", "group");
  const bytes = Buffer.from("a log");
  const file = { ...partFor(message!, ""), kind: "file", name: "ci.log", bytes } as const;
  slack.state.losesUploads = true;
  expect(await platform.media?.send?.(file)).toMatchObject({ outcome: "refused" });
  slack.state.losesUploads = false;
  expect(await platform.media?.send?.(file)).toEqual({ outcome: "sent" });
  expect(slack.messages).toMatchObject([
    { file: { name: "ci.log", bytes }, threadTs: message?.id.split(":")[1] },
  ]);
});

test("the bot's token goes to no file that lies outside Slack", async () => {
  const { platform } = await start();
  const outside = { kind: "file", ref: "https://files.slack.com.invalid/a" } as const;
  await expect(platform.media?.fetch?.(outside)).rejects.toThrow(/platform's own hosts/);
});

test("the two tokens are told apart in the config", () => {
  const swapped = slackSchema.safeParse({ type: "slack", appToken: "xoxb-1", botToken: "xapp-1" });
  expect(swapped.error?.message).toMatch(/starts with xapp-.*starts with xoxb-/s);
});

test("a file's address cannot aim the bot's token at Slack's Web API", async () => {
  const asked: string[] = [];
  async function send(url: unknown) {
    asked.push(String(url));
    return new Response("bytes");
  }
  const host: ChannelHost = {
    ...createTestHost().host,
    fetch: send,
    download: (url, options) => download(send, url, options),
  };
  const config = slackSchema.parse({ type: "slack", appToken: "xapp-1", botToken: "xoxb-1" });
  const fetchFile = (ref: string) =>
    createSlack(config, host).media?.fetch?.({ kind: "file", ref });
  await fetchFile("https://files.slack.com/a");
  await expect(fetchFile("https://slack.com/api/auth.test")).rejects.toThrow("own hosts");
  expect(asked).toEqual(["https://files.slack.com/a"]);
});
