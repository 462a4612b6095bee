import type { World } from "@homeward/conformance/world";
import { networkError } from "@homeward/conformance/world";
import { expect, test } from "vitest";
import { checksIn, followedPr, onlyPrompt, pollFor, reasons } from "./story.fixture.ts";

const isRerun = ({ url }: Request) => url.endsWith("/rerun-failed-jobs");
const LOST_RUNNER = {
  annotations: [
    { path: ".github", line: 1, message: "The hosted runner lost communication with the server." },
  ],
};

function followed(rerunFailed: string, github = {}) {
  return followedPr({
    channel: { rerunFailed, prWatchEvents: ["ci_failure", "ci_passed"] },
    github,
  });
}

function requests(world: World) {
  return world.github.exchanges.filter(({ path }) => path.endsWith("/rerun-failed-jobs"));
}

test("nothing is run again unless the config says so", async () => {
  const { world, pr, session } = await followedPr();
  pr.failCheck("unit", LOST_RUNNER);
  await world.poll();

  expect(checksIn(session)).toEqual([["unit"]]);
  expect(requests(world)).toEqual([]);
});

test.each(["classic", "fine-grained"] as const)(
  "with a %s token, a flake costs no turn, and the timeline shows its re-run",
  async (tokenKind) => {
    const { world, pr, session } = await followed("once", { tokenKind });
    pr.failCheck("unit");
    await world.poll(3);
    pr.passCheck("unit");
    await world.poll(3);

    expect(session.received()).toEqual([]);
    expect(await world.events()).toMatchObject([
      { reason: "rerun", summary: expect.stringContaining("unit failed") },
    ]);
  },
);

test.each([0, 3])("a job that fails again after %i polls wakes the agent once", async (polls) => {
  const { world, pr, session } = await followed("once");
  pr.failCheck("unit");
  await world.poll(1 + polls);
  pr.failCheck("unit", { log: "##[error]The second failure" });
  await world.poll();
  expect(onlyPrompt(session)).toMatch(/Attempt: 2.*The second failure/s);

  await world.poll(3);
  expect([session.received().length, requests(world).length]).toEqual([1, 1]);
  pr.push();
  pr.failCheck("unit");
  await world.poll();
  expect(requests(world)).toHaveLength(2);
});

test.each([
  ["a runner that was lost", LOST_RUNNER, 1],
  [
    "a runner that was shut down",
    { log: "##[error]The runner has received a shutdown signal." },
    1,
  ],
  ["a failed assertion", { log: "##[error]expected 2 to be 3" }, 0],
])("under infrastructure, only a runner's fault is run again: %s", async (_, details, reruns) => {
  const { world, pr, session } = await followed("infrastructure");
  pr.failCheck("unit", details);
  await world.poll(2);

  expect([requests(world).length, session.received().length]).toEqual([reruns, 1 - reruns]);
});

test("nothing is run again when another failure wakes the agent anyway", async () => {
  const { world, pr, session } = await followed("once");
  pr.failCheck("unit");
  pr.setStatus("ci/external", "failure");
  await world.poll();

  expect(checksIn(session)).toEqual([["unit", "ci/external"]]);
  expect(requests(world)).toEqual([]);
});

test("it waits for the run to end, even while the session is busy, and asks once for all its jobs", async () => {
  const { world, pr, session } = await followed("once");
  pr.failCheck("lint");
  pr.startCheck("unit");
  await world.poll(5);
  expect(await reasons(world)).toEqual(["ci_running"]);

  await session.hold();
  pr.failCheck("unit");
  await world.poll(2);
  expect(requests(world)).toMatchObject([{ status: 201 }]);
  expect(await reasons(world)).toEqual(["rerun"]);
});

test("a run that goes on for half an hour holds the alert no longer", async () => {
  const { world, pr, session } = await followed("once");
  pr.failCheck("lint");
  pr.startCheck("unit");
  await pollFor(world, 40);

  expect(checksIn(session)).toEqual([["lint"]]);
});

test("a token that may not ask still gets its alert, and the timeline says why", async () => {
  const { world, pr, session, repository } = await followed("once");
  repository.grant("maintainer", "read");
  pr.failCheck("unit");
  await world.poll(5);

  expect(checksIn(session)).toEqual([["unit"]]);
  expect(requests(world)).toHaveLength(1);
  expect((await world.events())[0]).toMatchObject({
    reason: "rerun_unconfirmed",
    detail: expect.stringContaining("403"),
  });
});

test.each([
  ["before", 0, [["unit"]]],
  ["after", 1, []],
])("a crash just %s the request never leads to another", async (_, sent, told) => {
  const { world, pr, session } = await followed("once");
  const heal = world.intercept(async (request, next) => {
    if (!isRerun(request)) return next(request);
    if (sent) await next(request);
    world.adapter.kill();
    throw networkError("ECONNRESET");
  });
  pr.failCheck("unit");
  await world.poll();
  heal();
  await world.restart();
  await world.poll(5);

  expect(requests(world)).toHaveLength(sent);
  expect(checksIn(session)).toEqual(told);
});

test("a run that somebody has already run again is left alone", async () => {
  const { world, pr, session } = await followed("once");
  pr.failCheck("unit");
  pr.failCheck("unit");
  await world.poll();

  expect(onlyPrompt(session)).toContain("Attempt: 2");
  expect(requests(world)).toEqual([]);
});
