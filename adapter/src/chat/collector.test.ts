import { silentLog } from "@homeward/base";
import { createTestClock } from "@homeward/testkit/clock.fixture.ts";
import { expect, test } from "vitest";
import { createCollector } from "./collector.ts";

test("no poll is held open until one has succeeded", async () => {
  const clock = createTestClock();
  const waits: boolean[] = [];
  async function collect({ mayWait }: { mayWait: boolean }) {
    if (waits.push(mayWait) === 1) throw new Error("Reset.");
  }
  const context = { clock, log: silentLog, name: "chat" };
  const collector = createCollector(context, { polling: { intervalMs: 5000, collect } });
  collector.start();
  for (const _ of [1, 2, 3]) await clock.advance(5000);
  await collector.stop();
  expect(waits.slice(0, 3)).toEqual([false, false, true]);
});
