export { INVARIANTS, type Invariant, type Violation } from "./invariants/invariants.ts";
export { toJunit } from "./junit-report.ts";
export type { Scenario } from "./scenario/scenario.ts";
export { scenarioOf } from "./seeds.ts";
export { shrink } from "./shrink.ts";
export { simulate } from "./simulate.ts";
