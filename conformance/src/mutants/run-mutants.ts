import { SECOND_MS } from "@homeward/base";
import type { Scenario } from "../simulation/index.ts";
import { MUTANTS } from "./catalog.ts";
import { findCheckout } from "./checkout.ts";
import { hunt } from "./hunt.ts";
import type { Mutant } from "./mutant.ts";
import {
  describeFinding,
  describeTotals,
  type MutantReport,
  type MutantsResult,
} from "./report.ts";
import { startSimulator } from "./simulator.ts";

/** The scenarios of a default `conformance simulate`, so a catch here is one that it would make. */
const SEEDS = Array.from({ length: 2000 }, (_, index) => index + 1);

export interface MutantsOptions {
  /** All of them by default. */
  mutants?: Mutant[];
  /** Shrinks each catch, and prints its timeline. */
  withTimelines?: boolean | undefined;
  /** Shrinks each catch, and stores it for the next run to try first. */
  saveSeeds?: boolean | undefined;
  print(line: string): void;
}

export async function runMutants(options: MutantsOptions): Promise<MutantsResult> {
  const { mutants = MUTANTS, withTimelines: withTimeline = false, saveSeeds, print } = options;
  const startedAtMs = performance.now();
  const checkout = findCheckout();
  await using simulator = startSimulator(checkout);
  const reports: MutantReport[] = [];

  for (const mutant of mutants) {
    const { name, breaks, mistake } = mutant;
    const known = checkout.readCatch(name);
    const save = saveSeeds ? (caught: Scenario) => checkout.saveCatch(name, caught) : undefined;
    const finding = await hunt(mutant, { simulator, known, seeds: SEEDS, withTimeline, save });
    const report = { name, breaks, mistake, ...finding };
    reports.push(report);
    for (const line of describeFinding(report)) print(line);
  }

  const passed = reports.length > 0 && reports.every(({ result }) => result === "caught");
  const seconds = (performance.now() - startedAtMs) / SECOND_MS;
  const result = { passed, mutants: reports };
  for (const line of describeTotals(result, seconds, saveSeeds)) print(line);
  return result;
}
