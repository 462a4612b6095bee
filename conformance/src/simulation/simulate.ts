import { availableParallelism } from "node:os";
import { quoteForShell, SECOND_MS } from "@homeward/base";
import type { Driver } from "../driver/index.ts";
import type { Invariant, Violation } from "./invariants/invariants.ts";
import { outsideEnvironment } from "./outside/environment.ts";
import {
  describeCounterexample,
  describeCoverage,
  describeInvariants,
  describeOutcome,
  describeProgress,
  describeTotals,
} from "./report.ts";
import type { Environment } from "./run-scenario.ts";
import { type Counterexample, runSeed, shrinkFailure } from "./seeds.ts";
import { addOutcome, emptyTally, type Tally } from "./tally.ts";
import { startThread, type Thread } from "./threads.ts";

/** A run this long reaches every mark, so one that it misses means that the scenarios have decayed. */
const FULL_RUN = 2000;
const RUNS_WITH_DRIVER = 30;
/** Fewer scenarios do not repay the start of a thread. */
const RUNS_PER_THREAD = 100;
const PROGRESS_LINES = 10;
/** They need a terminal, a checkout, gh or an agent's record, which no driver gives. */
const IN_PROCESS_ONLY: Invariant[] = ["one-host", "permitted", "checkout", "auto-bound"];

export interface SimulateOptions {
  runs?: number | undefined;
  /** That of the first scenario. Each next one has the next seed. */
  seed?: number | undefined;
  /** Plays the scenarios against this daemon, with real kills. */
  driver?: Driver | undefined;
  /** The driver's file, for the command that replays a failure. */
  driverFile?: string | undefined;
  /** The most to use. Default: one for each core. */
  threads?: number | undefined;
  print(line: string): void;
}

export interface SimulationResult extends Tally {
  passed: boolean;
  seed: number;
  /** The marks that a full run should have reached, and did not. */
  unreached: string[];
  /** The invariants that this kind of run cannot break. */
  unchecked: Invariant[];
  /** One for each broken invariant. */
  counterexamples: Counterexample[];
}

export async function simulate({
  driver,
  driverFile,
  print,
  ...options
}: SimulateOptions): Promise<SimulationResult> {
  const { seed = 1, runs = driver ? RUNS_WITH_DRIVER : FULL_RUN } = options;
  const startedAtMs = performance.now();
  const tally = emptyTally();
  const asPlayed = new Map<number, Counterexample>();
  const environment = driver && outsideEnvironment(driver);
  const threads = threadsFor(runs, options.threads ?? availableParallelism(), environment);
  const seeds = Array.from({ length: runs }, (_, index) => seed + index).values();

  async function work(thread: Thread): Promise<void> {
    for (const next of seeds) {
      const outcome = await thread.run(next);
      addOutcome(tally, outcome);
      for (const line of describeOutcome(outcome, tally)) print(line);
      const isFirst = Object.values(tally.broken).some((breach) => breach.seed === next);
      if (isFirst && outcome.asPlayed) asPlayed.set(next, outcome.asPlayed);
      const isMilestone = tally.scenarios % Math.ceil(runs / PROGRESS_LINES) === 0;
      if (isMilestone && tally.scenarios < runs) print(describeProgress(tally, runs));
    }
  }
  await Promise.all(threads.map(work)).finally(() =>
    Promise.all(threads.map(({ close }) => close())),
  );
  const seconds = (performance.now() - startedAtMs) / SECOND_MS;

  const counterexamples: Counterexample[] = [];
  for (const [invariant, breach] of Object.entries(tally.broken)) {
    const failure = asPlayed.get(breach.seed) as Counterexample;
    counterexamples.push(
      await shrinkFailure(failure, invariant as Violation["invariant"], environment),
    );
  }
  const isFull = driver === undefined && runs >= FULL_RUN;
  const unreached = Object.keys(tally.coverage).filter(
    (mark) => isFull && tally.coverage[mark] === 0,
  );
  const unchecked = driver ? IN_PROCESS_ONLY : [];
  const passed = runs > 0 && counterexamples.length === 0 && unreached.length === 0;

  const lines = [
    ...(runs > 1 && !driver ? describeCoverage(tally) : []),
    ...counterexamples.flatMap((each) =>
      describeCounterexample(each, driverFile ? ` --driver ${quoteForShell(driverFile)}` : ""),
    ),
    ...describeInvariants(tally, unchecked),
    ...unreached.map((mark) => `NEVER REACHED ${mark}`),
    "",
    `${passed ? "Passed" : "Failed"}: ${describeTotals(tally, seed, seconds)}`,
  ];
  for (const line of lines) print(line);
  return { passed, seed, ...tally, unreached, unchecked, counterexamples };
}

function threadsFor(runs: number, most: number, environment: Environment | undefined): Thread[] {
  const wanted = Math.min(most, Math.floor(runs / RUNS_PER_THREAD));
  if (environment === undefined && wanted > 0) return Array.from({ length: wanted }, startThread);
  return [{ run: (seed) => runSeed(seed, environment), close: async () => {} }];
}
