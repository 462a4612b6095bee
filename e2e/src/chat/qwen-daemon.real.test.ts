import { readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { channelsSchema, createAdapter } from "@homeward/adapter";
import { startBotApi } from "@homeward/adapter/platforms.fixture";
import { silentLog, systemClock } from "@homeward/base";
import { driveDaemon, parseDriver } from "@homeward/conformance/driver";
import { programCommand } from "@homeward/testkit/programs";
import { expect, onTestFinished, test } from "vitest";
import { maintainer, requestIdIn } from "./telegram-world.fixture.ts";

const DRIVER = join(import.meta.dirname, "../../../conformance/examples/qwen/driver.yaml");

test("a task asks, is approved and replies, turn after turn, on the real qwen serve", async () => {
  const driver = parseDriver(readFileSync(DRIVER, "utf8"), DRIVER);
  const qwen = await driveDaemon({
    ...driver,
    environment: { PATH: `${dirname(programCommand("qwen"))}${delimiter}${process.env.PATH}` },
  });
  onTestFinished(qwen.close);
  await qwen.start();
  const telegram = await startBotApi(Date.now);
  onTestFinished(telegram.close);
  const adapter = await createAdapter({
    channels: channelsSchema.parse({
      telegram: { ...telegram.config, allowedUsers: [maintainer.id], multiSession: true },
    }),
    daemons: [{ baseUrl: qwen.baseUrl, token: qwen.token }],
    connection: new DatabaseSync(":memory:"),
    clock: systemClock,
    newId: () => crypto.randomUUID(),
    fetch,
    log: silentLog,
  });
  onTestFinished(adapter.stop);
  await adapter.start();

  async function say(text: string, answers = 1) {
    const before = telegram.messages.length;
    telegram.say(maintainer, text);
    await expect.poll(() => telegram.messages.slice(before)).toHaveLength(answers);
    return telegram.messages.slice(before).map(({ shown }) => shown);
  }

  await say("/session new notes");
  for (const file of ["first", "second"]) {
    qwen.standIn.on(
      `create ${file}`,
      { kind: "shell", command: `touch ${file}`, ask: true },
      { kind: "reply", text: `Made ${file}.` },
    );
    const id = requestIdIn(await say(`create ${file}`));
    expect(await say(`/approve ${id}`, 2)).toEqual([
      `[notes] Approved: ${id}`,
      `[notes] Made ${file}.`,
    ]);
    expect(readFileSync(join(qwen.workspace, file), "utf8")).toBe("");
  }
});
