import { expect, test } from "vitest";
import { chooseCases, describeTotals, PROFILES, toJunit } from "./index.ts";
import { summarize } from "./report.ts";

const skipped = (missing: string, optional = false) => ({ result: "skipped", missing, optional });

/** A run of every case, in which those that are not named pass. */
function run(outcomes: Record<string, object>, required?: string) {
  const cases = chooseCases("durable").map(({ id, profile, rule }) => ({
    ...{ id, profile, rule, result: "passed", inBaseline: false, transcript: [], notes: [] },
    ...outcomes[id],
  }));
  return summarize(cases, { seed: 1, profiles: PROFILES, required });
}

const verdictsOf = ({ profiles }) => profiles.map(({ verdict }) => verdict);

test("a case of an optional feature may be skipped, and the profile is still shown", () => {
  const report = run({ "snapshot.etag": skipped("an ETag", true) }, "durable");
  expect(verdictsOf(report)).toEqual(["shown", "shown", "shown"]);
  expect(describeTotals(report)).toMatch(/The run passed\.$/);
});

test("a skipped case leaves its profile and the later ones not shown, and says what would show them", () => {
  const report = run({
    "turn.states": skipped("--driver"),
    "settle.atomic": skipped("--allow-prompts"),
  });
  const text = describeTotals(report);

  expect(report.passed).toBe(true);
  expect(verdictsOf(report)).toEqual(["shown", "not shown", "not shown"]);
  expect(text).toContain(
    "durable   not shown: turn.states needs --driver; settle.atomic needs --allow-prompts",
  );
  expect(text).toContain("shows no profile beyond core");
  expect(text).not.toContain("The run passed");
  expect(toJunit(report)).toContain('failures="0" errors="0" skipped="4"');
});

test("a required profile fails the run unless it is shown, whatever the later ones lack", () => {
  const outcomes = { "turn.states": skipped("--driver") };
  expect(run(outcomes, "core").passed).toBe(true);
  expect(run(outcomes, "sessions").reasons).toEqual([
    "The sessions profile is required, and was not shown.",
  ]);
  expect(toJunit(run(outcomes, "sessions"))).toContain('failures="1" errors="0"');
});

test("a baseline excuses the run, but not the profile", () => {
  const outcomes = { "crash.key": { result: "failed", message: "Lost.", inBaseline: true } };
  expect(run(outcomes).passed).toBe(true);
  expect(verdictsOf(run(outcomes))).toEqual(["shown", "shown", "failed"]);
  expect(describeTotals(run(outcomes))).not.toContain("The run passed");
  expect(run(outcomes, "durable").passed).toBe(false);
});

test("a case that met a harness error shows nothing", () => {
  const report = run({ "key.window": { result: "error", message: "No disk." } });
  expect(verdictsOf(report)).toEqual(["not shown", "not shown", "not shown"]);
});
