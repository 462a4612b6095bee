import { expect, test } from "vitest";
import { coreDriver, ourDriver } from "../../judge/judge.fixture.ts";
import { simulate } from "../index.ts";
import { scenarioOf } from "../seeds.ts";

async function firstSeedThatKills() {
  for (let seed = 1; ; seed += 1) {
    if ((await scenarioOf(seed)).steps.some((step) => step.do === "kill-daemon")) return seed;
  }
}

test("a scenario is played against a daemon under a driver, and really kills it", async () => {
  const lines = [];
  const seed = await firstSeedThatKills();
  const print = (line) => lines.push(line);
  const result = await simulate({ driver: ourDriver, seed, runs: 1, print });

  expect(result.passed, lines.join("\n")).toBe(true);
  expect(result.daemonKills).toBeGreaterThan(0);
});

test("a daemon that has only the core profile is told what the simulation needs", async () => {
  await expect(simulate({ driver: coreDriver(), runs: 1, print() {} })).rejects.toThrow(
    "The simulation needs the core and sessions profiles",
  );
});
