export { INVARIANTS, type Invariant, type Violation } from "./invariants/invariants.ts";
export { runScenario } from "./run-scenario.ts";
export type { Scenario } from "./scenario/scenario.ts";
export { runSeed, shrink } from "./seeds.ts";
export { type SimulationResult, simulate } from "./simulate.ts";
