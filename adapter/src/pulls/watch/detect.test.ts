import { describe, expect, test } from "vitest";
import type { Checks, Probe } from "../forge/observation.ts";
import type { Baseline, WatchStart } from "../kinds/baseline.ts";
import { detect } from "./detect.ts";
import { BOUND_MS, probeOf } from "./samples.fixture.ts";

/** Returns a function that takes one look, and gives the kinds of event that it raised. */
function watch(quiet = false, used = new Set<string>()) {
  let before: Baseline | undefined;
  let start: WatchStart | undefined = { sinceMs: BOUND_MS, quiet };
  return ({ ci, ...change }: Partial<Probe> & { ci?: Checks["verdict"] } = {}) => {
    const probe = probeOf(change);
    const { baseline, findings } = detect({
      before,
      start,
      probe,
      checks: ci && { head: probe.head, verdict: ci, failed: [] },
      failureOutstanding: () => false,
      told: () => used,
    });
    [before, start] = [baseline, undefined];
    for (const topic of findings.flatMap(({ topics = [] }) => topics)) used.add(topic);
    return findings.filter(({ silent }) => !silent).map(({ transition }) => transition.kind);
  };
}

describe("the first look at a fresh binding", () => {
  test("reports a failure and a conflict that already stand", () => {
    expect(watch()({ ci: "failing", conflicting: true })).toEqual(["ci_failure", "merge_conflict"]);
  });

  test("reports a commit made since the binding, but not one from its own second", () => {
    expect(watch()({ headCommittedAtMs: BOUND_MS + 500 })).toEqual(["head_change"]);
    expect(watch()({ headCommittedAtMs: BOUND_MS - 500 })).toEqual([]);
  });

  test("reports a merge since the binding, though GitHub rounds its time down", () => {
    expect(watch()({ state: "merged", closedAtMs: BOUND_MS - 500 })).toEqual(["state_change"]);
    expect(watch()({ state: "merged", closedAtMs: BOUND_MS - 1500 })).toEqual([]);
  });
});

describe("an old binding", () => {
  test("starts in silence, even when GitHub takes until the second look to know", () => {
    const look = watch(true);
    expect(look({ conflicting: undefined })).toEqual([]);
    expect(look({ conflicting: true, ci: "failing" })).toEqual([]);
    expect(look({ conflicting: true, ci: "failing" })).toEqual([]);
  });

  test("reports what goes wrong afterwards", () => {
    const look = watch(true);
    look({ ci: "pending" });
    expect(look({ conflicting: true, ci: "failing" })).toEqual(["ci_failure", "merge_conflict"]);
  });

  test("reports the failure of a new head, though the old one's CI was never known", () => {
    const look = watch(true);
    look();
    expect(look({ head: "b", ci: "failing" })).toEqual(["head_change", "ci_failure"]);
  });
});

test("unknown mergeability neither ends a conflict nor begins another", () => {
  const look = watch();
  expect(look({ conflicting: true })).toEqual(["merge_conflict"]);
  expect(look({ conflicting: undefined })).toEqual([]);
  expect(look({ conflicting: true })).toEqual([]);
  look({ conflicting: false });
  expect(look({ conflicting: true })).toEqual(["merge_conflict"]);
});

test("a failure is told once, though it is run again or its head is pushed again", () => {
  const look = watch();
  expect(look({ ci: "failing" })).toEqual(["ci_failure"]);
  look({ ci: "pending" });
  expect(look({ ci: "failing" })).toEqual([]);
  look({ head: "b" });
  expect(look({ head: "a", ci: "failing" })).toEqual(["head_change"]);
});

test("a conflict that outlasts a push is told again", () => {
  const look = watch();
  look({ conflicting: true });
  expect(look({ head: "b", conflicting: undefined })).toEqual(["head_change"]);
  expect(look({ head: "b", conflicting: true })).toEqual(["merge_conflict"]);
  expect(look({ head: "b", conflicting: true })).toEqual([]);
});

test("a closed pull request has neither conflicts nor failures", () => {
  const look = watch();
  look();
  expect(look({ state: "closed", conflicting: true, ci: "failing" })).toEqual(["state_change"]);
});

test("a head with no checks is ready to merge only once someone has approved it", () => {
  const look = watch();
  expect(look({ mergeAllowed: true, ci: "none" })).toEqual([]);
  expect(look({ mergeAllowed: true, approved: true })).toEqual(["ready_to_merge"]);
});

describe("the baseline", () => {
  const start = { sinceMs: BOUND_MS, quiet: false };
  const after = (before: Baseline | undefined, change: Partial<Probe>, more = {}) =>
    detect({
      before,
      probe: probeOf(change),
      failureOutstanding: () => false,
      told: () => new Set(),
      ...more,
    }).baseline;
  const checks = { verdict: "passing", failed: [], unfinished: ["docs"] };
  const ejection = { id: "e1", cause: "conflict" };
  const known = after(
    undefined,
    { mergeAllowed: true, behind: true, conflicting: true },
    { start, checks, ejection },
  );

  test("keeps all that a later look does not show", () => {
    expect(known).toMatchObject({
      ready: true,
      behind: true,
      ejection: "e1",
      unfinished: ["docs"],
      conflicts: 1,
    });
    expect(after(known, { mergeAllowed: undefined, conflicting: undefined })).toEqual(known);
  });

  test("of a closed pull request is neither ready nor in conflict", () => {
    const closed = after(known, { state: "closed", mergeAllowed: true, conflicting: true });
    expect(closed).toMatchObject({ ready: false, conflicting: false });
  });

  test("begins again with a new watch, which reads from its own start", () => {
    expect(after(known, {}, { start: { ...start, sinceMs: 7 } })).toMatchObject({
      ci: undefined,
      commentsSinceMs: 7,
      reviewsSinceMs: 7,
      conflicts: 1,
    });
    expect(after(undefined, {})).toMatchObject({ commentsSinceMs: 0, reviewsSinceMs: 0 });
  });
});

test("a quiet start does not silence a push or a close", () => {
  const look = watch(true);
  look();
  expect(look({ state: "closed" })).toEqual(["state_change"]);
});
