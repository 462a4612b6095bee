import * as fc from "fast-check";
import type { Violation } from "./invariants/invariants.ts";
import { type Environment, runScenario } from "./run-scenario.ts";
import { scenarios } from "./scenario/arbitrary.ts";
import type { Scenario } from "./scenario/scenario.ts";
import { shrink } from "./shrink.ts";

/** What the scenario of one seed came to. It can be sent between threads. */
export interface Outcome {
  seed: number;
  steps: number;
  kills: number;
  marks: string[];
  violations: Violation[];
  /** The whole scenario, if it broke something. */
  asPlayed?: Counterexample;
}

export interface Counterexample {
  seed: number;
  scenario: Scenario;
  violations: Violation[];
  timeline: string[];
}

/** Neighbouring seeds would start the generator on similar numbers. */
function parametersFor(seed: number): { seed: number; numRuns: 1 } {
  return { seed: Math.imul(seed, 0x9e3779b1), numRuns: 1 };
}

/** Each scenario has a seed of its own, so that it replays alone and on any thread. */
export async function scenarioOf(seed: number): Promise<Scenario> {
  const [scenario] = await fc.sample(scenarios, parametersFor(seed));
  return scenario as Scenario;
}

export async function runSeed(seed: number, environment?: Environment): Promise<Outcome> {
  const scenario = await scenarioOf(seed);
  const { kills, marks, violations, timeline } = await runScenario(scenario, environment);
  const asPlayed =
    violations.length > 0 ? { seed, scenario, violations, timeline: timeline() } : undefined;
  return { seed, steps: scenario.steps.length, kills, marks, violations, asPlayed };
}

/** The smallest scenario within a failing one that breaks the same invariant. */
export async function shrinkFailure(
  failure: Counterexample,
  invariant: Violation["invariant"],
  environment?: Environment,
): Promise<Counterexample> {
  // A real process may not fail the same way twice, so the last failure is kept as it played.
  let smallest = failure;
  await shrink(failure.scenario, async (scenario) => {
    const { violations, timeline } = await runScenario(scenario, environment);
    const isBroken = violations.some((violation) => violation.invariant === invariant);
    if (isBroken) smallest = { seed: failure.seed, scenario, violations, timeline: timeline() };
    return isBroken;
  });
  return smallest;
}
