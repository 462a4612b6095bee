import { join } from "node:path";
import { programCommand } from "@homeward/testkit/programs";
import { expect, test } from "vitest";
import { idsWith, judgeCases, readDriver, surprises } from "./judge.fixture.ts";

const REFERENCE = join(import.meta.dirname, "../../examples/reference");

test("the reference daemon passes every case but those of optional features", {
  timeout: 1_200_000,
}, async () => {
  const driver = readDriver(join(REFERENCE, "driver.yaml"), { PYTHON: programCommand("python") });
  const report = await judgeCases({ driver }, []);

  expect(surprises(report)).toBe("");
  expect(idsWith("skipped", report)).toEqual([
    "create.unknown-agent",
    "create.worktree-without-git",
    "directory.worktree-removed",
  ]);
});
