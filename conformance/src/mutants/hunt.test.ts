import { afterAll, expect, test } from "vitest";
import { chooseMutants } from "./catalog.ts";
import { findCheckout } from "./checkout.ts";
import { type Hunt, hunt } from "./hunt.ts";
import type { Mutant } from "./mutant.ts";
import { startSimulator } from "./simulator.ts";

const checkout = findCheckout();
const simulator = startSimulator(checkout);
afterAll(() => simulator[Symbol.asyncDispose]());

// Most scenarios wake a session, so a few are enough for this one.
const [noDetach] = chooseMutants(["no-detach"]) as [Mutant];
const seeds = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

function huntFor(change: Partial<Mutant>, plan: Partial<Hunt> = {}) {
  return hunt({ ...noDetach, ...change }, { simulator, seeds, withTimeline: false, ...plan });
}

test("a catch can be shrunk to a timeline", async () => {
  expect(await huntFor({}, { withTimeline: true })).toMatchObject({
    result: "caught",
    message: expect.stringContaining("was never detached"),
    timeline: expect.arrayContaining([expect.stringContaining("binds #")]),
  });
});

test("a shrunk catch is told in the terms of its own timeline", async () => {
  const [retarget] = chooseMutants(["retarget-after-lost-202"]);
  const { message, timeline } = await huntFor(retarget, {
    withTimeline: true,
    known: checkout.readCatch(retarget.name),
  });
  expect(timeline.join("\n")).toContain(/words\d+x/.exec(message)[0]);
});

test("a mutant that breaks only another invariant survives", async () => {
  expect(await huntFor({ breaks: "gated" })).toEqual({
    result: "survived",
    tries: seeds.length,
    brokeInstead: ["released"],
  });
});

test("a mutant that crashes is an error, even if its invariant breaks too", async () => {
  expect(await huntFor({ replace: "noSuchFunction();" })).toMatchObject({
    result: "error",
    message: expect.stringMatching(/It crashes at seed \d+: .*noSuchFunction/),
  });
});

test("a mutant that does not parse is an error", async () => {
  expect(await huntFor({ replace: "} not code {" })).toMatchObject({ result: "error" });
});

test("a patch whose text occurs twice is an error", async () => {
  expect(await huntFor({ find: "await" })).toMatchObject({
    result: "error",
    message: expect.stringMatching(/must hold this text once, and holds it \d+ times: await/),
  });
});

test("a patch to a file that the simulation never loads is an error", async () => {
  const patch = { file: "LICENSE", find: "END OF TERMS AND CONDITIONS" };
  expect(await huntFor(patch)).toMatchObject({
    result: "error",
    message: expect.stringMatching(/never loads .*LICENSE/),
  });
});

test("a seed that the product fails with no patch proves nothing", async () => {
  const faulty = { play: (scenario) => simulator.play(scenario, [noDetach]) };
  expect(await huntFor({}, { simulator: faulty })).toMatchObject({
    result: "error",
    message: expect.stringContaining("fails with no patch too (released)"),
  });
});

test("a stored catch whose trap now springs a little early or late is found again", async () => {
  const [retarget] = chooseMutants(["retarget-after-lost-202"]);
  const { setUp, steps } = checkout.readCatch(retarget.name);
  const late = steps.map((step) => ("skip" in step ? { ...step, skip: step.skip + 3 } : step));
  const finding = await huntFor(retarget, { known: { setUp, steps: late }, seeds: [] });
  expect(finding.result).toBe("caught");
  expect(finding.tries).toBeGreaterThan(1);
});
