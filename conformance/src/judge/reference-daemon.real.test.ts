import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { programCommand } from "@homeward/testkit/programs";
import { scratchFolder } from "@homeward/testkit/scratch.fixture.ts";
import { expect, onTestFinished, test } from "vitest";
import { driveDaemon } from "../driver/index.ts";
import { everyState } from "../histories/fixed-histories.ts";
import { attempt } from "../histories/run-histories.ts";
import { drivenTarget } from "../trial/target.ts";
import { beginTrial } from "../trial/trial.ts";
import { describeCase, describeTotals } from "./index.ts";
import { idsWith, judgeCases, readDriver, surprises } from "./judge.fixture.ts";

const REFERENCE = join(import.meta.dirname, "../../examples/reference");
const LONG = { timeout: 1_200_000 };

function driverIn(folder: string) {
  return readDriver(join(folder, "driver.yaml"), { PYTHON: programCommand("python") });
}

function withDefect(file: string, sound: string, broken: string) {
  const folder = scratchFolder();
  cpSync(REFERENCE, folder, { recursive: true });
  const source = readFileSync(join(folder, file), "utf8");
  expect(source).toContain(sound);
  writeFileSync(join(folder, file), source.replace(sound, broken));
  return driverIn(folder);
}

test("the reference daemon shows all three profiles", LONG, async () => {
  const options = { require: "durable", histories: 3 };
  const report = await judgeCases({ driver: driverIn(REFERENCE) }, [], options);

  expect(surprises(report)).toBe("");
  expect(describeTotals(report)).toMatch(
    /core +shown\nsessions +shown\ndurable +shown\nThe run passed/,
  );
  expect(idsWith("skipped", report)).toEqual([
    "create.unknown-agent",
    "create.worktree-without-git",
    "directory.worktree-removed",
  ]);
});

test.each([
  [
    "core",
    "UPDATE sessions SET source_type = 'default' WHERE source_type = 'channel'",
    "The sourceType",
  ],
  ["core", "UPDATE sessions SET updated_at = strftime('%Y-%m-%dT%H:%M:%fZ')", "with no activity"],
  ["core", "UPDATE sessions SET archived = 0", "which is archived"],
  ["core", "UPDATE sessions SET prs = NULL WHERE prs = '[]'", "lacks the tombstone"],
  ["durable", "DELETE FROM keys WHERE admission = '{}'", "idempotency_key_voided"],
])("the %s model finds out a restart that does: %s", async (profile, sql, complaint) => {
  const daemon = await driveDaemon(
    withDefect("store.py", "executescript(SCHEMA)", `executescript(SCHEMA + "${sql}")`),
  );
  onTestFinished(daemon.close);
  const trial = beginTrial(drivenTarget(daemon), profile, { seed: 1, kills: 1, histories: 1 });

  expect((await attempt(trial, everyState(profile)))?.error.message).toContain(complaint);
});

test(
  "a failed history shrinks to a few steps, and its seed finds the same again",
  LONG,
  async () => {
    const driver = withDefect(
      "operations.py",
      'bound["url"] != pr["url"]',
      'bound["number"] != pr["number"]',
    );
    const historyOf = ({ message }) => message.split("\n").slice(2);

    const [first] = (await judgeCases({ driver }, ["model.sessions"], { seed: 4 })).cases;
    expect(historyOf(first)).toEqual([
      expect.stringMatching(/1\. bind /),
      expect.stringMatching(/2\. bind /),
    ]);
    const [, seed] = /--case model.sessions --seed (\d+) --histories 1$/m.exec(
      describeCase(first),
    )!;

    const [again] = (
      await judgeCases({ driver }, ["model.sessions"], { seed: Number(seed), histories: 1 })
    ).cases;
    expect(historyOf(again)).toEqual(historyOf(first));
  },
);
