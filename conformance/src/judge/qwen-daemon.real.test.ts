import { readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { programCommand } from "@homeward/testkit/programs";
import { expect, test } from "vitest";
import { parseBaseline } from "./index.ts";
import { idsWith, judgeCases, readDriver, surprises } from "./judge.fixture.ts";

const PACKAGE = join(import.meta.dirname, "../..");
const example = (name: string) => join(PACKAGE, "examples/qwen", name);

test("the real qwen serve fails the cases in its baseline, and passes the rest", {
  timeout: 1_200_000,
}, async () => {
  const PATH = [dirname(programCommand("qwen")), process.env.PATH].join(delimiter);
  const driver = readDriver(example("driver.yaml"), { PATH });
  const baseline = parseBaseline(readFileSync(example("baseline.yaml"), "utf8"), "baseline.yaml");
  const report = await judgeCases({ driver }, [], { baseline });

  expect(surprises(report)).toBe("");
  expect(idsWith("failed", report).sort()).toEqual(baseline.sort());
  const messages = Object.fromEntries(report.cases.map(({ id, message }) => [id, message]));
  expect(messages).toMatchObject({
    "snapshot.listed": expect.stringContaining("no route for GET /sessions/pr-bindings"),
    "key.repeated": expect.stringContaining("The repeat's promptId should be"),
    "crash.queue": expect.stringContaining("each queued prompt 1 time, and got it 0"),
  });
  expect(idsWith("skipped", report)).toEqual([
    "activity.relay-keys-stripped",
    "wake.never-blank",
    "wake.agent-refuses",
    "wake.broken-catalog",
    "create.unknown-agent",
    "create.worktree-without-git",
    "directory.missing",
    "directory.worktree-removed",
    "turn.agent-exits",
  ]);
});
