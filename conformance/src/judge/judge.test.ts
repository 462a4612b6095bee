import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { driveDaemon } from "../driver/index.ts";
import { chooseCases, describeCase, describeTotals, parseBaseline, toJunit } from "./index.ts";
import { coreDriver, judgeCases } from "./judge.fixture.ts";

async function runningDaemon(fault?: string) {
  const daemon = await driveDaemon(coreDriver(fault));
  onTestFinished(daemon.close);
  await daemon.start();
  return { url: daemon.baseUrl, token: daemon.token };
}

test("a failure shows its exchange and how to repeat it, and no report holds the token", async () => {
  // This daemon even quotes the token in its errors.
  const daemon = await runningDaemon();
  const report = await judgeCases(daemon, ["access.token-core", "access.health"], { seed: 7 });
  const failed = await judgeCases({ driver: coreDriver("no-retry-after") }, ["prompt.queue-full"]);

  expect(describeCase(report.cases[1])).toMatch(
    /> GET \/health\n\s+< 404 .*\n\s+Repeat: judge --case access.health --seed 7/,
  );
  expect(JSON.stringify(report)).not.toContain(daemon.token);
  for (const text of [describeCase(failed.cases[0]), JSON.stringify(failed), toJunit(failed)]) {
    expect(text).toContain("bearer of [secret]");
    expect(text).not.toMatch(/[0-9a-f]{48}/);
  }
});

test("a known failure passes the run, and a listed case that passes fails it", async () => {
  const daemon = await runningDaemon();
  const ids = ["access.token-core", "access.health"];

  const known = await judgeCases(daemon, ids, { baseline: ["access.health"] });
  expect(known).toMatchObject({ passed: true, counts: { passed: 1, failed: 1, knownFailures: 1 } });
  expect(toJunit(known)).toContain('tests="4" failures="0" errors="0" skipped="3"');

  const stale = await judgeCases(daemon, ids, { baseline: ids });
  expect(describeTotals(stale)).toContain("take them out of the baseline: access.token-core.");
  expect(toJunit(stale)).toContain('failures="1"');
  expect(stale.passed).toBe(false);
});

test("a run in which every case was skipped fails", async () => {
  const report = await judgeCases(await runningDaemon(), ["key.repeated", "crash.queue"]);
  expect(report.cases).toMatchObject([{ missing: "--allow-prompts" }, { missing: "--driver" }]);
  expect(report).toMatchObject({ passed: false, reasons: ["No case ran."] });
  expect(toJunit(report)).toContain('<error message="No case ran.">');
});

test("a driver command that fails is a harness error, which no baseline excuses", async () => {
  const driver = { ...coreDriver(), bind: "printf '<no disk>\\033[2J\\001' >&2; exit 3" };
  const report = await judgeCases({ driver }, ["snapshot.listed"], {
    baseline: ["snapshot.listed"],
  });
  expect(report).toMatchObject({ passed: false, counts: { failed: 0, error: 1 } });
  expect(toJunit(report)).toContain("bind command failed (3):\n&lt;no disk&gt;\ufffd");
});

test("a daemon that cannot start, be reached or be entered is one harness error", async () => {
  const driver = { ...coreDriver(), start: 'echo "bad flag $TOKEN"; exit 2' };
  expect((await judgeCases({ driver }, [])).harnessError).toMatch(
    /ended \(2\).*\nbad flag \[secret]/,
  );

  const rejected = await judgeCases({ ...(await runningDaemon()), token: "stale" }, []);
  expect(rejected).toMatchObject({
    harnessError: expect.stringContaining("rejected the token"),
    cases: [],
  });

  const server = createServer((socket) => socket.destroy());
  onTestFinished(() => void server.close());
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const silent = await judgeCases({ url: `http://127.0.0.1:${server.address().port}` }, []);
  expect(silent).toMatchObject({
    passed: false,
    harnessError: expect.stringContaining("no answer"),
  });
});

test("an interrupted run ends after the case that is running, and fails", async () => {
  const interrupt = new AbortController();
  const options = { signal: interrupt.signal, onCase: () => interrupt.abort() };
  const report = await judgeCases(await runningDaemon(), ["access"], options);
  expect(report).toMatchObject({ passed: false, cases: [{ result: "passed" }] });
});

test("a baseline reads the same however it was typed, and an unknown id is named", () => {
  const typed = "\ufeff# known\r\n- key.repeated # no keys\r\n\r\n-\r\n-  Crash.Queue \r\n";
  expect(parseBaseline(typed, "b.yaml")).toEqual(["key.repeated", "crash.queue"]);
  expect(parseBaseline("# none left\n", "b.yaml")).toEqual([]);
  expect(() => parseBaseline("- key.repaeted", "b.yaml")).toThrow("No case is named key.repaeted");
  expect(() => parseBaseline("key.repeated", "b.yaml")).toThrow("must be a list");
});

test("each profile includes those before it, and no two cases share an id", () => {
  const profilesIn = (profile) => [...new Set(chooseCases(profile).map((one) => one.profile))];
  expect(profilesIn("core")).toEqual(["core"]);
  expect(profilesIn("sessions")).toEqual(["core", "sessions"]);
  const ids = chooseCases("durable").map(({ id }) => id);
  expect(new Set(ids).size).toBe(ids.length);
  expect(() => chooseCases("core", ["crash"])).toThrow("The core profile has no case crash.");
});
