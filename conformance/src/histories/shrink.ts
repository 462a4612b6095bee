import type { Step } from "./step.ts";

/** The fields without which a step would be no step. */
const NEEDED = ["do", "session", "pr", "count", "request", "how"];

/**
 * Leaves out ever smaller runs of steps, and then their options, for as long as the history still
 * fails. fast-check's own shrinking of an array starts afresh after each gain, and a try can cost a
 * restart, so this takes far fewer.
 */
export async function shrink(
  steps: Step[],
  stillFails: (steps: Step[]) => Promise<boolean>,
): Promise<Step[]> {
  let shortest = steps;
  async function adopt(candidate: Step[]): Promise<boolean> {
    if (!(await stillFails(candidate))) return false;
    shortest = candidate;
    return true;
  }

  for (const name of new Set(steps.map(sessionOf))) {
    if (name) await adopt(shortest.filter((step) => sessionOf(step) !== name));
  }
  for (
    let size = Math.ceil(shortest.length / 2);
    size > 0;
    size = size === 1 ? 0 : Math.ceil(size / 2)
  ) {
    // From the end, since a later step may need an earlier one, and never the other way round.
    for (let end = shortest.length; end > 0; end -= size) {
      const start = Math.max(0, end - size);
      await adopt(shortest.toSpliced(start, end - start));
    }
  }
  for (const index of shortest.keys()) {
    for (const field of Object.keys(shortest[index] ?? {})) {
      const step = shortest[index] as Step;
      if (NEEDED.includes(field) || step.do === "settle") continue;
      const simpler = Object.fromEntries(Object.entries(step).filter(([name]) => name !== field));
      await adopt(shortest.with(index, simpler as Step));
    }
  }
  return shortest;
}

function sessionOf(step: Step): string | undefined {
  return "session" in step ? step.session : undefined;
}
