import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { programCommand } from "@homeward/testkit/programs";
import { scratchFolder } from "@homeward/testkit/scratch.fixture.ts";
import { expect, onTestFinished, test } from "vitest";
import { driveDaemon } from "../driver/index.ts";
import { createContext } from "../harness/case.ts";
import { drivenTarget } from "../harness/target.ts";
import { everyState } from "../histories/fixed-histories.ts";
import { attempt } from "../histories/run-histories.ts";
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
  const context = createContext(drivenTarget(daemon), profile, { seed: 1, kills: 1, histories: 1 });

  expect((await attempt(context, everyState(profile)))?.error.message).toContain(complaint);
});

test("the model finds out a daemon that trims a prompt", async () => {
  const daemon = await driveDaemon(
    withDefect("daemon.py", 'field(block, "text", str)', 'field(block, "text", str).strip()'),
  );
  onTestFinished(daemon.close);
  const context = createContext(drivenTarget(daemon), "core", { seed: 1, kills: 1, histories: 1 });
  const failure = await attempt(context, [{ do: "prompt", session: "a", text: "odd" }]);

  expect(failure?.error.message).toMatch(/The agent got the text of .* changed/);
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

test("a daemon that a kill leaves unable to start has failed, and its history is kept", async () => {
  const sound = driverIn(REFERENCE);
  const driver = { ...sound, start: `mkdir "$DATA_DIR/lock" || exit 9\n${sound.start}` };
  const { cases, profiles } = await judgeCases({ driver }, ["model.core"]);

  expect(profiles).toMatchObject([{ verdict: "failed" }]);
  expect(cases[0].message).toMatch(/did not start again.*ended \(9\).*\d\. kill$/s);
});

test("a failure that needs the earlier histories is repeated with them", async () => {
  const driver = withDefect(
    "operations.py",
    '"partial": False',
    '"partial": self.store.db.total_changes > 200',
  );
  const [{ message, repeat }] = (await judgeCases({ driver }, ["model.core"])).cases;

  expect(message).toMatch(/The snapshot is partial.*\nThe history in full/);
  expect(repeat).toBe("judge --case model.core --seed 1");
});
