import { expect, test } from "vitest";
import { maintainer, reviewer, telegramWorld } from "./telegram-world.fixture.ts";

const HOSTILE = '<a href="https://example.com">*press*</a> &amp; `go`';

test("each allowed user is told once, with no task that follows, and others' text stays text", async () => {
  const { world, agent, hear, say } = await telegramWorld({}, { notify: { channel: "telegram" } });
  // A bot can write only to those who have written to it.
  for (const person of [maintainer, reviewer]) await say("/help", person);
  const session = await world.startSession();
  const result = { output: "", exitCode: 0 };
  agent.on("push", { kind: "shell", command: `echo ${HOSTILE}`, ask: true, result });
  await session.type("push");

  await world.poll();
  const messages = await hear();
  expect(messages).toHaveLength(2);
  for (const message of messages) {
    expect(message).toMatch(/^Homeward: 1 thing needs you\nSession .* asks for permission/);
    expect(message).toContain(HOSTILE);
  }
  world.adapter.kill();
  await world.adapter.start();
  expect(await hear()).toEqual([]);
});

test("a crash just after a message is stored repeats nothing of it in the next", async () => {
  const options = { notify: { channel: "telegram" }, channel: { senderPolicy: "pairing" } };
  const { world, hear, say } = await telegramWorld({ allowedUsers: [maintainer.id] }, options);
  await say("/help");
  const pr = world.openPull();
  await (await world.startSession()).bind(pr);
  const { disk } = world.adapter;
  const stored = disk.prepare("SELECT 1 FROM outbox WHERE reply_key LIKE 'notify:%'");
  disk.atCommit = () => (stored.get() ? "crash-after" : "commit");
  pr.comment("reviewer", "Hello.");
  await world.poll(2);
  expect(world.adapter.isUp()).toBe(false);

  disk.atCommit = () => "commit";
  await world.adapter.start();
  pr.comment("outsider", "Hello.");
  const senders = (await hear()).join("\n").match(/homeward allow \w+/g);
  expect(senders).toEqual(["homeward allow reviewer", "homeward allow outsider"]);
});
