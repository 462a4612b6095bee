import { junitOf, type TestCase } from "../judge/junit.ts";
import { INVARIANTS, type Violation } from "./invariants/invariants.ts";
import type { SimulationResult } from "./simulate.ts";

/** A test for each invariant. A broken one holds its shrunk story. It is red exactly when the run is. */
export function toJunit({
  broken,
  counterexamples,
  unchecked,
  unreached,
}: SimulationResult): string {
  function markOf(name: Violation["invariant"]): TestCase["mark"] {
    const breach = broken[name];
    if (breach === undefined) {
      const isUnchecked = name !== "error" && unchecked.includes(name);
      return isUnchecked ? { tag: "skipped", message: "A driver cannot show it." } : undefined;
    }
    const { violations = [], timeline = [] } =
      counterexamples[Object.keys(broken).indexOf(name)] ?? {};
    const { message } = violations.find(({ invariant }) => invariant === name) ?? breach;
    return {
      tag: "failure",
      message: `Seed ${breach.seed}: ${message}`,
      text: timeline.join("\n"),
    };
  }

  const names = [...Object.keys(INVARIANTS), "error"] as Violation["invariant"][];
  return junitOf("homeward conformance simulate", [
    ...names.map((name) => ({ name, classname: "invariant", mark: markOf(name) })),
    ...unreached.map((name) => ({
      name,
      classname: "coverage",
      mark: { tag: "failure", message: "No scenario reached it." } as const,
    })),
  ]);
}
