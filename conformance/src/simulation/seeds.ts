import { MINUTE_MS } from "@homeward/base";
import * as fc from "fast-check";
import type { Violation } from "./invariants/invariants.ts";
import { type Environment, IN_PROCESS, runScenario } from "./run-scenario.ts";
import type { Scenario } from "./scenario/scenario.ts";
import { shrink } from "./shrink.ts";

/** Only a daemon that is slow to start, or hangs, needs this long. What has been reached then stands. */
const SHRINKING_MS = 3 * MINUTE_MS;

/** What the scenario of one seed came to. It can be sent between threads. */
export interface Outcome {
  seed: number;
  steps: number;
  kills: number;
  lost202s: number;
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
export async function scenarioOf(
  seed: number,
  { scenarios }: Environment = IN_PROCESS,
): Promise<Scenario> {
  const [scenario] = await fc.sample(scenarios, parametersFor(seed));
  return scenario as Scenario;
}

export async function runSeed(seed: number, environment?: Environment): Promise<Outcome> {
  const scenario = await scenarioOf(seed, environment);
  const { kills, lost202s, marks, violations, timeline } = await runScenario(scenario, environment);
  const asPlayed =
    violations.length > 0 ? { seed, scenario, violations, timeline: timeline() } : undefined;
  return { seed, steps: scenario.steps.length, kills, lost202s, marks, violations, asPlayed };
}

/** The smallest scenario within a failing one that breaks the same invariant. */
export async function shrinkFailure(
  failure: Counterexample,
  invariant: Violation["invariant"],
  environment?: Environment,
): Promise<Counterexample> {
  const untilMs = performance.now() + SHRINKING_MS;
  // A real process may not fail the same way twice, so the last failure is kept as it played.
  let smallest = failure;
  await shrink(failure.scenario, async (scenario) => {
    if (performance.now() > untilMs) return false;
    const { violations, timeline } = await runScenario(scenario, environment);
    const isBroken = violations.some((violation) => violation.invariant === invariant);
    if (isBroken) smallest = { seed: failure.seed, scenario, violations, timeline: timeline() };
    return isBroken;
  });
  return smallest;
}
