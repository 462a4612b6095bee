import { availableParallelism } from "node:os";
import { SECOND_MS } from "@homeward/base";
import { MUTANTS } from "./catalog.ts";
import { type Checkout, findCheckout } from "./checkout.ts";
import { hunt } from "./hunt.ts";
import type { Mutant } from "./mutant.ts";
import {
  describeFinding,
  describeTotals,
  type MutantReport,
  type MutantsResult,
} from "./report.ts";
import { type Subject, startSubject } from "./subject.ts";

/** The scenarios of a default `conformance simulate`, so a catch here is one that it would make. */
const LAST_SEED = 2000;

export interface MutantsOptions {
  /** All of them by default. */
  mutants?: Mutant[];
  /** Shrinks each catch, and prints its timeline. */
  withTimelines?: boolean | undefined;
  /** Stores the seed of each catch, for the next run to start at. */
  saveSeeds?: boolean | undefined;
  print(line: string): void;
}

export async function runMutants(options: MutantsOptions): Promise<MutantsResult> {
  const { mutants = MUTANTS, withTimelines: withTimeline = false, print } = options;
  const startedAtMs = performance.now();
  const checkout = findCheckout();
  const knownSeeds = checkout.readSeeds();
  await using unpatched = startSubject(checkout, []);
  const control = oneAtATime(unpatched);
  const reports: MutantReport[] = [];
  const queue = mutants.entries();

  async function work(): Promise<void> {
    for (const [index, mutant] of queue) {
      const { name, breaks, mistake } = mutant;
      const seeds = seedsFrom(knownSeeds[name] ?? 1);
      const finding = await hunt(mutant, { checkout, control, seeds, withTimeline });
      const report = { name, breaks, mistake, ...finding };
      reports[index] = report;
      for (const line of describeFinding(report)) print(line);
    }
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work));

  if (options.saveSeeds) saveSeeds(checkout, reports);
  const passed = reports.length > 0 && reports.every(({ result }) => result === "caught");
  const seconds = (performance.now() - startedAtMs) / SECOND_MS;
  const result = { passed, mutants: reports };
  for (const line of describeTotals(result, seconds, options.saveSeeds)) print(line);
  return result;
}

/** Every seed once, wrapping round. */
function seedsFrom(first: number): number[] {
  return Array.from({ length: LAST_SEED }, (_, index) => ((first - 1 + index) % LAST_SEED) + 1);
}

/** All the hunts share one unpatched product, whose thread plays one scenario at a time. */
function oneAtATime(subject: Subject): Pick<Subject, "play"> {
  let isFree: Promise<unknown> = Promise.resolve();
  return {
    play(seed: number): ReturnType<Subject["play"]> {
      const played = isFree.then(() => subject.play(seed));
      isFree = played.catch(() => {});
      return played;
    },
  };
}

function saveSeeds(checkout: Checkout, reports: MutantReport[]): void {
  const seeds = checkout.readSeeds();
  for (const report of reports) {
    if (report.result === "caught") seeds[report.name] = report.seed;
  }
  checkout.saveSeeds(Object.fromEntries(MUTANTS.map(({ name }) => [name, seeds[name] ?? 1])));
}
