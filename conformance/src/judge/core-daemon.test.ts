import { expect, onTestFinished, test } from "vitest";
import { driveDaemon } from "../driver/index.ts";
import { chooseCases, describeCase, describeTotals } from "./index.ts";
import { coreDriver, exchangesOf, idsWith, judgeCases, surprises } from "./judge.fixture.ts";

test("a daemon with only core passes that profile, and is sent no other route", async () => {
  const operations = new Set();
  const report = await judgeCases({ driver: coreDriver() }, [], {
    cases: chooseCases("core"),
    require: "core",
    histories: 1,
    onCase: (_, run) => exchangesOf(run).map(({ operation }) => operations.add(operation)),
  });

  expect(surprises(report)).toBe("");
  expect(idsWith("skipped", report)).toEqual([
    "snapshot.etag",
    "activity.relay-keys-stripped",
    "wake.never-blank",
    "wake.agent-refuses",
  ]);
  expect(report.cases.at(-1).notes[0]).toContain("requests to 4 operations");
  expect(operations).toEqual(
    new Set(["listPrBindings", "promptSession", "restoreSession", "detachSession"]),
  );
});

test("by URL, a daemon that ignores keys is not said to pass", async () => {
  const daemon = await driveDaemon(coreDriver("no-keys"));
  onTestFinished(daemon.close);
  await daemon.start();
  const report = await judgeCases({ url: daemon.baseUrl, token: daemon.token }, [], {
    cases: chooseCases("core"),
  });

  expect(report).toMatchObject({ passed: true, profiles: [{ verdict: "not shown" }] });
  expect(describeTotals(report)).toMatch(/cases need --allow-prompts.*the run shows no profile/s);
});

test("a failure's transcript shows the kill, the restart and what the agent got", async () => {
  const { cases } = await judgeCases({ driver: coreDriver("wakes-blank") }, ["wake.after-kill"]);
  expect(describeCase(cases[0])).toMatch(
    /\* daemon: killed with SIGKILL\s+\* daemon: started\s.*\/resume.*\* agent: got the prompt "Conformance/s,
  );
});

test("with no command to create a session, core cases are skipped and sessions cases fail", async () => {
  const driver = { ...coreDriver(), create: undefined };
  const { cases } = await judgeCases({ driver }, ["key.repeated", "create.thread"]);
  expect(cases).toMatchObject([
    { result: "skipped", missing: "POST /session, or create in the driver" },
    { result: "failed", message: expect.stringContaining("no route for POST /session") },
  ]);
});

test("a rate limit is no defect: the suite waits as it is told", async () => {
  const statuses = new Set();
  const onCase = (_, run) => exchangesOf(run).map(({ status }) => statuses.add(status));
  const report = await judgeCases({ driver: coreDriver("rate-limit") }, ["access.burst"], {
    onCase,
  });
  expect(report.passed).toBe(true);
  expect(statuses).toEqual(new Set([404, 429]));
});

test.each([
  ["any-token", "access.token-core", "should get 401"],
  ["number-as-text", "snapshot.listed", "number must be integer"],
  ["no-tombstones", "snapshot.tombstone", "does not list session"],
  ["lists-archived", "snapshot.archived", "still listed"],
  ["partial-dropped", "snapshot.partial", "claims to be complete"],
  ["paged", "snapshot.unpaged", "should be 101, and is 100"],
  ["resume-is-activity", "activity.typed", "newer session should have the latest"],
  ["no-queue", "prompt.in-order", "behind a running turn"],
  ["no-retry-after", "prompt.queue-full", "must carry Retry-After"],
  ["phantom-202", "prompt.no-phantom-when-full", "number of 202s"],
  ["key-race", "key.concurrent", "key"],
  ["wakes-blank", "wake.dormant", "without its earlier conversation"],
  ["unreadable-is-gone", "wake.broken-catalog", "got 404 session_not_found"],
  ["detaches-all", "detach.only-that-client", "/prompt should"],
  ["lax", "invalid.prompt", "should get 400"],
])("the defect %s fails %s", async (fault, id, complaint) => {
  const { cases, passed } = await judgeCases({ driver: coreDriver(fault) }, [id]);
  expect(cases).toMatchObject([{ result: "failed" }]);
  expect(describeCase(cases[0])).toContain(complaint);
  expect(passed).toBe(false);
});
