import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Scenario } from "../simulation/index.ts";

export const FOLDER = "conformance/src/mutants";

interface Catch {
  mutant: string;
  scenario: Scenario;
}

export interface Checkout {
  root: string;
  /** The scenario that caught this mutant when it was last saved. */
  readCatch(name: string): Scenario | undefined;
  saveCatch(name: string, scenario: Scenario): void;
}

export function findCheckout(from: string = import.meta.dirname): Checkout {
  const root = join(from, basename(from) === "dist" ? ".." : "../../..");
  if (!existsSync(join(root, FOLDER))) {
    throw new Error(
      "The mutants are patches to Homeward's source, which an installed copy does not have. " +
        "In a checkout of the repository, run: npm start -- conformance mutants",
    );
  }
  const file = join(root, FOLDER, "catches.jsonl");
  const readAll = (): Catch[] =>
    readFileSync(file, "utf8")
      .split("\n")
      .flatMap((line) => (line.trim() ? JSON.parse(line) : []));
  return {
    root,
    readCatch: (name) => readAll().find(({ mutant }) => mutant === name)?.scenario,
    saveCatch(name: string, scenario: Scenario): void {
      const others = readAll().filter(({ mutant }) => mutant !== name);
      const lines = [...others, { mutant: name, scenario }].map((each) => JSON.stringify(each));
      writeFileSync(file, `${lines.sort().join("\n")}\n`);
    },
  };
}
