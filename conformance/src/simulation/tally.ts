import { ALL_MARKS } from "./coverage.ts";
import type { Violation } from "./invariants/invariants.ts";
import type { Outcome } from "./seeds.ts";

interface Breach {
  /** How many scenarios broke the invariant. */
  scenarios: number;
  /** The lowest seed among them, and what it broke. */
  seed: number;
  message: string;
}

/** The sum of many scenarios' outcomes. It does not depend on the order in which they came. */
export interface Tally {
  scenarios: number;
  steps: number;
  daemonKills: number;
  lost202s: number;
  broken: Partial<Record<Violation["invariant"], Breach>>;
  /** How many scenarios reached each fault, outcome and rare branch. */
  coverage: Record<string, number>;
}

export function emptyTally(): Tally {
  const coverage = Object.fromEntries(ALL_MARKS.map((mark) => [mark, 0]));
  return { scenarios: 0, steps: 0, daemonKills: 0, lost202s: 0, broken: {}, coverage };
}

export function addOutcome(tally: Tally, outcome: Outcome): void {
  const { seed, steps, kills, lost202s, marks, violations } = outcome;
  tally.scenarios += 1;
  tally.steps += steps;
  tally.daemonKills += kills;
  tally.lost202s += lost202s;
  for (const mark of marks) {
    if (tally.coverage[mark] !== undefined) tally.coverage[mark] += 1;
  }
  for (const [invariant, [first]] of Map.groupBy(violations, (each) => each.invariant)) {
    const known = tally.broken[invariant];
    const example = known && known.seed < seed ? known : { seed, message: first?.message ?? "" };
    tally.broken[invariant] = { ...example, scenarios: (known?.scenarios ?? 0) + 1 };
  }
}
