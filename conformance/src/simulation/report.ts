import { counted } from "@homeward/base";
import { INVARIANTS } from "./invariants/invariants.ts";
import type { Counterexample, Outcome } from "./seeds.ts";
import type { Tally } from "./tally.ts";

const MAX_TOLD_AS_THEY_COME = 20;

const count = new Intl.NumberFormat("en").format;

export function describeProgress({ scenarios, broken }: Tally, runs: number): string {
  const names = Object.keys(broken).join(", ");
  return `${count(scenarios)} of ${count(runs)} scenarios${names && `; broken so far: ${names}`}`;
}

/** A long run tells of violations as they come, until it is clear that an invariant is broken. */
export function describeOutcome({ seed, violations }: Outcome, { broken }: Tally): string[] {
  return [...Map.groupBy(violations, ({ invariant }) => invariant)]
    .filter(([invariant]) => (broken[invariant]?.scenarios ?? 0) <= MAX_TOLD_AS_THEY_COME)
    .map(([invariant, [first]]) => `Seed ${seed} breaks ${invariant}: ${first?.message}`);
}

export function describeCounterexample(
  { seed, violations, timeline }: Counterexample,
  flags: string,
): string[] {
  return [
    "",
    ...violations.map(({ invariant, message }) => `BROKEN ${invariant}: ${message}`),
    ...timeline.map((line) => `  ${line}`),
    `Replay it: homeward conformance simulate --seed ${seed} --runs 1${flags}`,
  ];
}

export function describeCoverage({ coverage }: Tally): string[] {
  const rows = Object.entries(coverage).map(
    ([mark, scenarios]) => `${count(scenarios).padStart(9)}  ${mark}`,
  );
  return ["", "Scenarios that reached each mark:", ...rows];
}

export function describeInvariants({ broken }: Tally, unchecked: string[]): string[] {
  const names = new Set([...Object.keys(INVARIANTS), ...Object.keys(broken)]);
  const rows = [...names].map((name) => {
    const breach = broken[name as keyof Tally["broken"]];
    const result = breach
      ? `BROKEN in ${count(breach.scenarios)}, first at seed ${breach.seed}`
      : unchecked.includes(name)
        ? "not checked"
        : "held";
    return `  ${name.padEnd(16)}${result}`;
  });
  return ["", "Invariants:", ...rows];
}

export function describeTotals(
  { scenarios, steps, daemonKills, lost202s }: Tally,
  seed: number,
  seconds: number,
): string {
  const size = `${(steps / scenarios).toFixed(1)} steps on average`;
  return `${counted(scenarios, "scenario")} from seed ${seed}, ${size}, ${counted(daemonKills, "daemon kill")}, ${counted(lost202s, "lost 202")}, ${seconds.toFixed(0)} s.`;
}
