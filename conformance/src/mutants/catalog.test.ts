import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { INVARIANTS } from "../simulation/index.ts";
import { chooseMutants, MUTANTS } from "./catalog.ts";
import { findCheckout } from "./checkout.ts";
import { patchesOf } from "./mutant.ts";
import { patchSources } from "./plant.ts";

const { root } = findCheckout();

test("there are at least 25 mutants, each with its own name, and one for every invariant", () => {
  expect(MUTANTS.length).toBeGreaterThanOrEqual(25);
  expect(new Set(MUTANTS.map(({ name }) => name)).size).toBe(MUTANTS.length);
  expect(new Set(MUTANTS.map(({ breaks }) => breaks))).toEqual(new Set(Object.keys(INVARIANTS)));
});

test("every patch applies, and to the product alone", () => {
  for (const patches of MUTANTS.map(patchesOf)) {
    expect(() => patchSources(root, patches)).not.toThrow();
    for (const { file } of patches) expect(file).toMatch(/^(server|sdk|adapter)\/src\//);
  }
});

test("the manual states each guarantee, and counts the mutants", () => {
  const read = (page: string) => readFileSync(join(root, page), "utf8");
  const [, guarantees] = read("docs/routing.md").split("## Guarantees");

  expect(guarantees!.match(/(?<=^- `)[^`]+/gm)).toEqual(Object.keys(INVARIANTS));
  expect(read("docs/simulation.md")).toContain(`plants ${MUTANTS.length} defects`);
  expect(read("README.md")).toContain(`all ${MUTANTS.length} planted defects`);
});

test("mutants are chosen by their name or their invariant's", () => {
  const ordered = MUTANTS.filter(({ breaks }) => breaks === "ordered").map(({ name }) => name);

  expect(chooseMutants([" No-Detach", "ordered"]).map(({ name }) => name)).toEqual([
    ...ordered,
    "no-detach",
  ]);
  expect(chooseMutants([])).toEqual(MUTANTS);
  expect(() => chooseMutants(["no-detach", "nodetach"])).toThrow('is called "nodetach"');
});
