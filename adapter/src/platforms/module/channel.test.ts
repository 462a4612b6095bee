import { describe, expect, onTestFinished, test } from "vitest";
import * as example from "../../../../examples/websocket-channel/channel.ts";
import * as fullExample from "../../../../examples/websocket-channel/full-channel.ts";
import { type ChannelUnderTest, channelTests } from "../../channel-tests/index.ts";
import { openScene } from "../../channel-tests/scene.ts";
import type { ChannelHost } from "../../chat/platform.ts";
import { startChatServer } from "./chat-server.fixture.ts";

function underTest(module: unknown, options?: object): ChannelUnderTest {
  return {
    limit: { size: 4000, unit: "bytes" },
    sentinel: "<no-reply/>",
    hasDirectChats: true,
    people: [
      { id: "maintainer", name: "*Maintainer* <b> 語" },
      { id: "reviewer", name: "Reviewer" },
      { id: "outsider", name: "Outsider" },
    ],
    async open(now) {
      const server = await startChatServer(now);
      return {
        config: { type: "module", module: "./channel.ts", options: options ?? { url: server.url } },
        module,
        say: server.say,
        posted: () => server.texts("message").map((text) => ({ sent: text, shown: text })),
        limitNextSend: (waitMs) => server.faults.push({ waitMs }),
        loseNextAnswer: () => server.faults.push("lose-answer"),
        close: server.close,
      };
    },
  };
}

/** The example, with a fault planted in its platform. */
function spoiled(spoil: (platform: ReturnType<typeof example.default>) => object) {
  const create: typeof example.default = (options, host) => {
    const platform = example.default(options, host);
    return { ...platform, ...spoil(platform) };
  };
  return underTest({ default: create });
}

describe("the WebSocket example passes the shared channel tests", () => {
  for (const { name, run } of channelTests(underTest(example))) test(name, run);
});

describe("the example on the full API passes them too", () => {
  for (const { name, run } of channelTests(underTest(fullExample))) test(name, run);
});

describe("the shared channel tests fail a channel that", () => {
  const run = (subject: ChannelUnderTest, name: string) =>
    channelTests(subject)
      .find((each) => each.name.includes(name))!
      .run();

  test("declares a larger limit than its platform has", async () => {
    const subject = spoiled(({ dialect }) => ({
      dialect: { ...dialect, limit: { size: 4000, unit: "characters" } },
    }));
    await expect(run(subject, "long reply")).rejects.toMatchObject({ code: "ERR_ASSERTION" });
  });

  test("calls a lost answer a refusal", async () => {
    const subject = spoiled(({ send }) => ({
      async send(part: Parameters<typeof send>[0]) {
        const result = await send(part);
        return result.outcome === "unclear" ? { ...result, outcome: "deferred" } : result;
      },
    }));
    await expect(run(subject, "answer was lost")).rejects.toMatchObject({ code: "ERR_ASSERTION" });
  });
});

test.each([
  ["has no default export", underTest({}), /default export must be a function/],
  ["is given wrong options", underTest(example, { url: "http://x" }), /options\.url must be/],
  [
    "returns no way to send",
    spoiled(() => ({ send: undefined })),
    /must be a function\s+→ at send/,
  ],
])("a module that %s is refused, with its name and the cause", async (_, subject, cause) => {
  const opening = openScene(subject, true);
  await expect(opening).rejects.toThrow("The channel tested cannot be loaded from ./channel.ts");
  await expect(opening).rejects.toThrow(cause);
});

test.each<[string, number, (text: string) => object]>([
  ["id", 2048, (id) => ({ id })],
  ["thread", 2048, (thread) => ({ thread })],
  ["address", 2048, (address) => ({ address })],
  ["sender.id", 200, (id) => ({ sender: { id, name: "" } })],
  ["sender.name", 2048, (name) => ({ sender: { id: "outsider", name } })],
  ["prompt", 100_000, (prompt) => ({ prompt })],
])("a message whose %s is over %i characters is refused", async (name, limit, fieldsWith) => {
  const hosts: ChannelHost[] = [];
  const create: typeof example.default = (options, host) => {
    hosts.push(host);
    return example.default(options, host);
  };
  const scene = await openScene(underTest({ default: create }), true);
  onTestFinished(scene.close);
  const sender = { id: "outsider", name: "" };
  const message = { id: "1", sentAtMs: 0, thread: "lobby", address: "", sender, prompt: "Hi." };
  const receive = (length: number) =>
    hosts[0]!.receive({ ...message, ...fieldsWith("x".repeat(length)) });

  expect(() => receive(limit)).not.toThrow();
  expect(() => receive(limit + 1)).toThrow(`at ${name}`);
});
