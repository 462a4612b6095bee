import type { Exchange } from "@homeward/testkit/github-stub";
import { describe, expect, test } from "vitest";
import { followedPr, news, numbered, onlyPrompt } from "./story.fixture.ts";

const STAMP = "2027-01-04T09:00:00.0000000Z";
const ERROR = "AssertionError: expected 2 to be 3";
const FAILING_LOG = `${STAMP} \u001b[31m${ERROR}\u001b[0m\n${STAMP} ##[error]Process completed with exit code 1.\n`;
const annotations = [{ path: "src/sum.ts", line: 4, message: "Off by one" }];

test("an alert names the failed job and step, with annotations and a clean, fenced log excerpt", async () => {
  const { world, pr, session } = await followedPr();
  pr.passCheck("lint");
  pr.failCheck("unit", { step: "Run the tests", annotations, log: FAILING_LOG });
  await world.poll();

  const prompt = onlyPrompt(session);
  expect(prompt).toContain("Check: CI / unit\nResult: failure\nFailed step: Run the tests");
  expect(prompt).toContain("src/sum.ts:4: Off by one");
  expect(prompt).toMatch(new RegExp(`<(untrusted-\\w+)>\n${ERROR}\n.*code 1.\n</\\1>`));
  expect(prompt).not.toMatch(/lint|base branch/);
  const downloads = world.github.exchanges.filter(({ resource }) => resource === "logs");
  expect(downloads.map(({ headers }) => headers.has("authorization"))).toEqual([false]);
});

test("a 20 MB log gives an alert as small as any, with the error from its middle", async () => {
  const { world, pr, session } = await followedPr();
  const megabyte = `${STAMP} ${"passed ".repeat(710)}\n`.repeat(200);
  const half = numbered(10, () => megabyte);
  pr.failCheck("unit", { log: () => [...half, FAILING_LOG, ...half] });
  await world.poll();

  expect(onlyPrompt(session)).toContain(ERROR);
  expect(onlyPrompt(session).length).toBeLessThan(7500);
});

test("an alert says which of its checks also fail on the base branch", async () => {
  const { world, pr, session, repository } = await followedPr();
  repository.base.failCheck("flaky");
  repository.base.passCheck("unit");
  pr.failCheck("flaky");
  pr.failCheck("unit");
  await world.poll();

  const failures = onlyPrompt(session)
    .split(/^Failure \d of 2/m)
    .slice(1);
  expect(failures.map((each) => each.includes("also fails on the base branch"))).toEqual([
    true,
    false,
  ]);
});

test("a failure is found behind a hundred passing checks, and many failures are counted", async () => {
  const { world, pr, session } = await followedPr();
  numbered(110, (n) => pr.passCheck(`passing ${n}`));
  numbered(25, (n) => pr.failCheck(`failing ${n}`));
  await world.poll();

  expect(onlyPrompt(session)).toContain("Failure 20 of 25");
  expect(onlyPrompt(session)).toContain("[Cut: 5 more failed checks");
});

test("a commit status and another app's check raise an alert too", async () => {
  const { world, pr, session } = await followedPr();
  pr.setStatus("ci/external", "error");
  pr.failCheck("scanner", { workflow: null });
  await world.poll();

  expect(
    onlyPrompt(session)
      .match(/Check: .*/g)
      ?.sort(),
  ).toEqual(["Check: ci/external", "Check: scanner"]);
});

test("a cancelled, skipped or neutral check raises nothing", async () => {
  const { world, pr, session } = await followedPr();
  for (const conclusion of ["cancelled", "skipped", "neutral"] as const) {
    pr.failCheck(conclusion, { conclusion });
  }
  await world.poll(2);

  expect(session.received()).toEqual([]);
});

describe("the alert goes out with what is known", () => {
  test("when the token may not read check runs", async () => {
    const { world, pr, session } = await followedPr({ github: { tokenKind: "fine-grained" } });
    pr.failCheck("unit", { step: "Run the tests", log: FAILING_LOG });
    await world.poll();

    expect(onlyPrompt(session)).toMatch(new RegExp(`CI / unit.*Run the tests.*${ERROR}`, "s"));
  });

  test("when nothing but the rollup can be read", async () => {
    const { world, pr, session } = await followedPr({ github: { tokenKind: "fine-grained" } });
    pr.failCheck("scanner", { workflow: null });
    await world.poll();

    expect(onlyPrompt(session)).toContain("A check that this token may not read");
  });

  test("when a check run's id cannot be read", async () => {
    const { world, pr, session } = await followedPr();
    const when = ({ operation }: Exchange) => operation === "HeadChecks";
    world.github.fail({ kind: "partial", field: "databaseId" }, { when });
    pr.failCheck("unit", { log: FAILING_LOG });
    await world.poll();

    expect(onlyPrompt(session)).toContain(ERROR);
  });

  test("when little of the REST quota is left, which is not spent on logs", async () => {
    const { world, pr, session } = await followedPr();
    world.github.spend("core", 4900);
    numbered(5, (n) => pr.failCheck(`shard ${n}`, { log: FAILING_LOG }));
    await world.poll();

    expect(onlyPrompt(session).match(/Check: /g)).toHaveLength(5);
    expect(world.github.exchanges.filter(({ resource }) => resource === "logs")).toHaveLength(0);
  });

  test("when the log cannot be downloaded", async () => {
    const { world, pr, session } = await followedPr();
    world.github.fail({ kind: "disconnect" }, { when: ({ resource }) => resource === "logs" });
    pr.failCheck("unit", { annotations, log: FAILING_LOG });
    await world.poll();

    expect(onlyPrompt(session)).toMatch(/CI \/ unit.*Off by one.*log is not included/s);
  });

  test("when every request about checks keeps failing", async () => {
    const { world, pr, session } = await followedPr();
    const when = ({ operation, path }: Exchange) => /check|actions/i.test(operation ?? path);
    world.github.fail({ kind: "status", status: 500 }, { when, times: Infinity });
    pr.failCheck("unit");
    await world.poll(10);

    expect(news(session)).toEqual(["CI failed"]);
  });
});

describe("good news is opt-in", () => {
  test("neither event is sent unless it is asked for", async () => {
    const { world, pr, session } = await followedPr();
    pr.failCheck("lint");
    await world.poll();
    pr.passCheck("lint");
    await world.poll(3);

    expect(news(session)).toEqual(["CI failed"]);
  });

  test("ci_passed follows a reported failure, once, when everything is green", async () => {
    const channel = { prWatchEvents: ["ci_failure", "ci_passed"] };
    const { world, pr, session } = await followedPr({ channel });
    pr.passCheck("lint");
    await world.poll();
    pr.failCheck("unit");
    await world.poll();
    pr.push();
    pr.passCheck("lint");
    pr.startCheck("unit");
    await world.poll(2);
    expect(news(session)).toEqual(["CI failed"]);

    pr.passCheck("unit");
    await world.poll(2);
    pr.push();
    pr.passCheck("unit");
    await world.poll(2);
    expect(news(session)).toEqual(["CI failed", "CI passed"]);
  });

  test("ready_to_merge comes once, when the PR is approved, green and no draft", async () => {
    const channel = { prWatchEvents: ["ready_to_merge"] };
    const { world, pr, session } = await followedPr({
      channel,
      pull: { draft: true, needsApproval: true },
    });
    pr.startCheck("lint");
    pr.review("reviewer", { verdict: "approved" });
    await world.poll(2);
    pr.setDraft(false);
    await world.poll(2);
    expect(news(session)).not.toContain("Ready to merge");

    pr.passCheck("lint");
    await world.poll(4);
    expect(news(session).filter((each) => each === "Ready to merge")).toHaveLength(1);
  });
});

test.each([
  ["once", 1, true],
  ["for good", Number.POSITIVE_INFINITY, false],
])("when the author's permission fails %s, the alert still goes out", async (_, times, isNamed) => {
  const { world, pr, session } = await followedPr({ pull: { author: "reviewer" } });
  const when = ({ path }: { path: string }) => path.endsWith("/permission");
  world.github.fail({ kind: "status", status: 500 }, { when, times });
  pr.failCheck("spelling");
  await world.poll(3);

  expect(onlyPrompt(session).includes("spelling")).toBe(isNamed);
});
