import { expect, test } from "vitest";
import { coreDriver, ourDriver } from "../../judge/judge.fixture.ts";
import { scenarioOf, simulate } from "../index.ts";
import { outsideEnvironment } from "./environment.ts";

test("a scenario is played against a daemon under a driver, and really kills it", async () => {
  const lines = [];
  const print = (line) => lines.push(line);
  const result = await simulate({
    driver: ourDriver,
    seed: await seedWithOneKill(),
    runs: 1,
    print,
  });

  expect(result.passed, lines.join("\n")).toBe(true);
  expect(result.daemonKills).toBeGreaterThan(0);
});

async function seedWithOneKill() {
  for (let seed = 1; ; seed += 1) {
    const { steps } = await scenarioOf(seed, outsideEnvironment(ourDriver));
    const kills = steps.filter((step) => /daemon/.test(step.effect ?? step.do));
    if (kills.length === 1 && kills[0].do === "kill-daemon") return seed;
  }
}

test("a daemon that has only the core profile is told what the simulation needs", async () => {
  await expect(simulate({ driver: coreDriver(), runs: 1, print() {} })).rejects.toThrow(
    "The simulation needs the core and sessions profiles",
  );
});
