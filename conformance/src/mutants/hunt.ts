import { describeError } from "@homeward/base";
import { type Invariant, type Scenario, scenarioOf, shrink } from "../simulation/index.ts";
import { type Mutant, patchesOf } from "./mutant.ts";
import type { Played, Simulator } from "./simulator.ts";

/** A trap counts requests or commits, so a change to the product can move its place by a few. */
const SHIFTS = [1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6];

export type Finding =
  /** It has no seed if its stored scenario caught it. */
  | { result: "caught"; seed?: number; tries: number; message: string; timeline?: string[] }
  | { result: "survived"; tries: number; brokeInstead: Invariant[] }
  /** Nothing was proved: the patch is stale, the mutant crashed, or the product fails unpatched. */
  | { result: "error"; message: string };

export interface Hunt {
  simulator: Simulator;
  /** The scenario that caught it before. It is tried first. */
  known?: Scenario | undefined;
  /** The generated scenarios to try then, in order. */
  seeds: number[];
  withTimeline: boolean;
  /** Is given the catch, shrunk. */
  save?: ((caught: Scenario) => void) | undefined;
}

/** Plays scenarios against the mutant until one breaks the invariant that it should. */
export function hunt(mutant: Mutant, plan: Hunt): Promise<Finding> {
  return search(mutant, plan).catch((error) => ({
    result: "error",
    message: describeError(error),
  }));
}

function shifted({ setUp, steps }: Scenario): Scenario[] {
  return SHIFTS.flatMap((by) =>
    steps.flatMap((step, index) =>
      "skip" in step && step.skip + by >= 0
        ? { setUp, steps: steps.with(index, { ...step, skip: step.skip + by }) }
        : [],
    ),
  );
}

async function* candidates({
  known,
  seeds,
}: Hunt): AsyncIterable<{ scenario: Scenario; seed?: number }> {
  for (const scenario of known ? [known, ...shifted(known)] : []) yield { scenario };
  for (const seed of seeds) yield { scenario: await scenarioOf(seed), seed };
}

async function search(mutant: Mutant, plan: Hunt): Promise<Finding> {
  const { simulator, withTimeline, save } = plan;
  const play = (scenario: Scenario): Promise<Played> => simulator.play(scenario, patchesOf(mutant));
  const messageOf = ({ violations }: Played, name: string): string | undefined =>
    violations.find(({ invariant }) => invariant === name)?.message;
  const brokeInstead = new Set<Invariant>();
  let tries = 0;

  for await (const { scenario, ...origin } of candidates(plan)) {
    tries += 1;
    let played = await play(scenario);
    const crash = messageOf(played, "error");
    if (crash === undefined && messageOf(played, mutant.breaks) === undefined) {
      for (const { invariant } of played.violations) brokeInstead.add(invariant as Invariant);
      continue;
    }
    const place = origin.seed === undefined ? "its stored scenario" : `seed ${origin.seed}`;
    const [fault] = (await simulator.play(scenario, [])).violations;
    if (fault !== undefined) {
      throw new Error(
        `At ${place} it fails with no patch too (${fault.invariant}): ${fault.message}`,
      );
    }
    if (crash !== undefined) throw new Error(`It crashes at ${place}: ${crash}`);

    if (withTimeline || save) {
      const smallest = await shrink(scenario, async (smaller) => {
        const result = await play(smaller);
        if (messageOf(result, "error") || !messageOf(result, mutant.breaks)) return false;
        if ((await simulator.play(smaller, [])).violations.length > 0) return false;
        // Shrinking renumbers the comments and sessions that the message names.
        played = result;
        return true;
      });
      save?.(smallest);
    }
    const message = messageOf(played, mutant.breaks) ?? "";
    const story = withTimeline && { timeline: played.timeline };
    return { result: "caught", ...origin, tries, message, ...story };
  }
  return { result: "survived", tries, brokeInstead: [...brokeInstead] };
}
