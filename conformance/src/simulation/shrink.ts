import { type Scenario, type SetUp, type Step, USUAL_SET_UP } from "./scenario/scenario.ts";

/**
 * The smallest scenario that `isBroken` still holds for, of those that can be reached by leaving out
 * steps and making choices usual. It needs no seed, so a stored scenario shrinks too.
 */
export async function shrink(
  scenario: Scenario,
  isBroken: (candidate: Scenario) => Promise<boolean>,
): Promise<Scenario> {
  let smallest = scenario;
  async function attempt(change: Partial<Scenario>): Promise<boolean> {
    const candidate = { ...smallest, ...change };
    if (!(await isBroken(candidate))) return false;
    smallest = candidate;
    return true;
  }
  /** From the end, so that a step goes before those that it needed. */
  async function dropRuns(length: number): Promise<void> {
    for (let end = smallest.steps.length; end > 0; end -= length) {
      const start = Math.max(0, end - length);
      await attempt({ steps: smallest.steps.toSpliced(start, end - start) });
    }
  }

  for (let length = scenario.steps.length >> 1; length > 1; length >>= 1) await dropRuns(length);
  for (const [key, usual] of Object.entries(USUAL_SET_UP)) {
    if ((smallest.setUp[key as keyof SetUp] ?? usual) !== usual)
      await attempt({ setUp: { ...smallest.setUp, [key]: usual } });
  }
  for (let before = Infinity; smallest.steps.length < before; await dropRuns(1)) {
    before = smallest.steps.length;
  }
  for (const [index, step] of smallest.steps.entries()) {
    const plain = plainer(step);
    if (plain) await attempt({ steps: smallest.steps.with(index, plain) });
  }
  return smallest;
}

function plainer(step: Step): Step | undefined {
  if (step.do === "meanwhile") return step.step;
  if ("turn" in step && step.turn !== "reply") return { ...step, turn: "reply" };
  if (step.do === "trap" && step.times > 1) return { ...step, times: 1 };
  return step.do === "trap-commit" && step.again ? { ...step, again: false } : undefined;
}
