import { expect, test } from "vitest";
import { simulate } from "./index.ts";
import { runScenario } from "./run-scenario.ts";
import { runSeed, scenarioOf } from "./seeds.ts";

const HALF_AN_HOUR_MS = 1_800_000;

test(
  "2,000 scenarios break no invariant, and reach every fault, outcome and rare branch",
  async () => {
    const lines = [];
    // Other tests keep the cores busy, and each thread would compile the product anew.
    const result = await simulate({
      runs: 2000,
      seed: 1,
      threads: 1,
      print: (line) => lines.push(line),
    });
    expect(result.passed, lines.join("\n")).toBe(true);
    expect(result.scenarios).toBe(2000);
    expect(result.steps / result.scenarios).toBeGreaterThanOrEqual(30);
  },
  HALF_AN_HOUR_MS,
);

test("a seed plays the same way every time, whatever played before it", async () => {
  const timelineOf = async (seed) => (await runScenario(await scenarioOf(seed))).timeline();
  const seeds = [11, 12, 13, 14, 15];
  const first = [];
  for (const seed of seeds) first.push(await timelineOf(seed));
  expect(new Set(first.map(String)).size).toBe(seeds.length);
  for (const seed of seeds.toReversed()) expect(await timelineOf(seed)).toEqual(first.pop());
});

test("a run counts the marks of each of its seeds, and a short one need not reach them all", async () => {
  const result = await simulate({ runs: 1, seed: 7, print() {} });
  const reached = Object.keys(result.coverage).filter((mark) => result.coverage[mark] === 1);
  expect((await runSeed(7)).marks).toEqual(expect.arrayContaining(reached));
  expect(reached.length).toBeGreaterThan(0);
  expect(result).toMatchObject({ passed: true, unreached: [] });
});
