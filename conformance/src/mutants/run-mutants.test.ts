import { HOUR_MS } from "@homeward/base";
import { expect, test } from "vitest";
import { MUTANTS } from "./catalog.ts";
import { runMutants } from "./run-mutants.ts";

test("every mutant is caught by the invariant that it should break", {
  timeout: HOUR_MS,
}, async () => {
  const { passed, mutants } = await runMutants({ print() {} });

  expect(mutants.filter(({ result }) => result !== "caught")).toEqual([]);
  expect(mutants.map(({ name }) => name)).toEqual(MUTANTS.map(({ name }) => name));
  expect(passed).toBe(true);
});

test("a patch that no longer applies fails the run, which says what to look for", async () => {
  const stale = MUTANTS.slice(0, 1).map((mutant) => ({ ...mutant, find: "text that has gone" }));
  const lines: string[] = [];

  const { passed } = await runMutants({ mutants: stale, print: (line) => lines.push(line) });

  expect(passed).toBe(false);
  expect(lines[0]).toMatch(/^ERROR /);
  expect(lines[1]).toContain("holds it 0 times: text that has gone");
  expect(lines.at(-1)).toContain("Failed: 1 mutant, 0 caught, 0 survived, 1 error,");
});

test("a run of no mutants fails", async () => {
  expect((await runMutants({ mutants: [], print() {} })).passed).toBe(false);
});
