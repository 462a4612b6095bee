import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

export const FOLDER = "conformance/src/mutants";

/** By the mutant's name, the seed of a scenario that caught it. */
export type KnownSeeds = Record<string, number>;

export interface Checkout {
  root: string;
  readSeeds(): KnownSeeds;
  saveSeeds(seeds: KnownSeeds): void;
}

export function findCheckout(from: string = import.meta.dirname): Checkout {
  const root = join(from, basename(from) === "dist" ? ".." : "../../..");
  if (!existsSync(join(root, FOLDER))) {
    throw new Error(
      "The mutants are patches to Homeward's source, which an installed copy does not have. " +
        "In a checkout of the repository, run: npm start -- conformance mutants",
    );
  }
  const file = join(root, FOLDER, "known-seeds.json");
  return {
    root,
    readSeeds: () => JSON.parse(readFileSync(file, "utf8")),
    saveSeeds: (seeds) => writeFileSync(file, `${JSON.stringify(seeds, null, 2)}\n`),
  };
}
