import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from "@homeward/base";
import { createWorld, type World, type WorldOptions } from "@homeward/conformance/world";
import type { Exchange, StubPull } from "@homeward/testkit/github-stub";
import { expect, test } from "vitest";
import { followedPr, news, numbered, reasons, requestsDuring } from "./story.fixture.ts";

const FINE_GRAINED: WorldOptions = { github: { tokenKind: "fine-grained" } };
const TOKENS: [string, WorldOptions][] = [
  ["classic", {}],
  ["fine-grained", FINE_GRAINED],
];

/** From here on the adapter keeps its own time, beginning with a poll. */
async function startTimers(world: World): Promise<void> {
  await world.adapter.call((adapter) => adapter.start());
  await world.clock.advance(0);
}

async function runningCi(options: WorldOptions = {}) {
  const story = await followedPr(options);
  story.pr.startCheck("test");
  await startTimers(story.world);
  return story;
}

async function follow(world: World, count: number): Promise<StubPull[]> {
  const prs = numbered(count, () => world.openPull());
  for (let first = 0; first < count; first += 10) {
    const session = await world.startSession();
    for (const pr of prs.slice(first, first + 10)) await session.bind(pr);
  }
  return prs;
}

function during(world: World, durationMs: number): Promise<Exchange[]> {
  return requestsDuring(world, () => world.clock.advance(durationMs));
}

function points(requests: Exchange[]): number {
  const queries = requests.filter(({ resource }) => resource === "graphql");
  return queries.reduce((sum, { cost }) => sum + cost, 0);
}

test.each(TOKENS)(
  "with a %s token, a running check's failure is told in 15 s",
  async (_, token) => {
    const { world, pr, session } = await runningCi(token);
    await world.clock.advance(16 * SECOND_MS);
    pr.failCheck("test");
    await world.clock.advance(15 * SECOND_MS);
    expect(news(session)).toEqual(["CI failed"]);

    await world.clock.advance(29 * SECOND_MS);
    expect(points(await during(world, 2 * MINUTE_MS))).toBe(2);
    expect(news(session)).toEqual(["CI failed"]);
  },
);

test("however many pull requests run CI, the looks between polls cost three points a minute", async () => {
  const world = await createWorld();
  for (const pr of await follow(world, 45)) pr.startCheck("test");
  await startTimers(world);

  expect(points(await during(world, MINUTE_MS - SECOND_MS))).toBe(3);
});

test("CI that never ends is left to the polls after six hours, until it moves", async () => {
  const { world, pr } = await runningCi();
  expect(points(await during(world, MINUTE_MS))).toBe(4);
  world.clock.jump(6 * HOUR_MS);
  await world.clock.advance(0);
  expect(points(await during(world, MINUTE_MS))).toBe(1);

  pr.startCheck("build", { workflow: "Release" });
  await world.clock.advance(MINUTE_MS);
  expect(points(await during(world, MINUTE_MS))).toBe(4);
});

test("with half of the quota spent, running CI is left to the polls", async () => {
  const { world } = await runningCi();
  world.github.spend("graphql", 2600);
  await world.clock.advance(MINUTE_MS);

  expect(points(await during(world, 2 * MINUTE_MS))).toBe(2);
});

test("a rate limit that a look at running CI meets is waited out, and loses nothing", async () => {
  const { world, pr, session } = await runningCi();
  world.github.limit({ form: "retry-after", waitMs: 2 * MINUTE_MS });
  pr.failCheck("test");
  expect(await during(world, 2 * MINUTE_MS - SECOND_MS)).toHaveLength(1);

  await world.clock.advance(2 * MINUTE_MS);
  expect(news(session)).toEqual(["CI failed"]);
});

test("past 200 pull requests, those untouched for a day wait, but under five minutes", async () => {
  const world = await createWorld();
  const [first, second] = (await follow(world, 200)) as [StubPull, StubPull];
  await world.poll();
  world.clock.jump(DAY_MS + HOUR_MS);
  await world.poll();
  expect(points(await requestsDuring(world, () => world.poll()))).toBe(5);

  await follow(world, 1);
  await world.poll(4);
  first.comment("reviewer", "Is this still wanted?");
  second.failCheck("audit");
  expect(points(await requestsDuring(world, () => world.poll(3)))).toBe(3);
  await world.poll();
  expect(await reasons(world)).toHaveLength(2);

  // Both are touched now, and have every poll again.
  await world.poll(2);
  for (const pr of [first, second]) pr.comment("reviewer", "Hello again.");
  await world.poll();
  expect(await reasons(world)).toHaveLength(4);
});

test("with a fine-grained token, a still head costs no query, and a broken workflow is found", async () => {
  const { world, pr, session } = await followedPr(FINE_GRAINED);
  pr.passCheck("lint");
  await world.poll();
  world.clock.jump(DAY_MS);
  expect(points(await requestsDuring(world, () => world.poll()))).toBe(1);

  pr.breakWorkflow("Nightly");
  world.clock.jump(HOUR_MS);
  await world.poll();
  expect(news(session)).toEqual(["CI failed"]);
});

async function crowdedOut(count: number) {
  const world = await createWorld({ maxLiveSessions: 1 });
  const sleepers = [];
  for (const pr of numbered(count, () => world.openPull())) {
    const session = await world.startSession();
    await session.bind(pr);
    await session.sleep();
    sleepers.push({ pr, session });
  }
  const occupant = await world.startSession();
  await occupant.bind(world.openPull());
  await world.poll(2);
  await occupant.hold();
  for (const { pr } of sleepers) pr.failCheck("lint");
  await startTimers(world);

  const wakesAtMs = [];
  world.intercept((request, next) => {
    if (request.url.endsWith("/resume")) wakesAtMs.push(world.clock.now());
    return next(request);
  });
  const told = () => sleepers.map(({ session }) => session.received().length);
  return { world, occupant, wakesAtMs, told };
}

test("while no place is free nothing is asked, and then one sleeper after another takes it", async () => {
  const { world, occupant, wakesAtMs, told } = await crowdedOut(3);
  expect(await during(world, 20 * SECOND_MS)).toEqual([]);
  expect(wakesAtMs).toEqual([]);

  await occupant.release();
  await occupant.sleep();
  await world.clock.advance(SECOND_MS);
  expect(told()).toEqual([1, 1, 1]);
  expect(wakesAtMs).toHaveLength(3);
});

test("a place that is freed at once still waits for the refusal's Retry-After", async () => {
  const { world, occupant, told } = await crowdedOut(1);
  await occupant.release();
  await occupant.sleep();
  await world.clock.advance(4.9 * SECOND_MS);
  expect(told()).toEqual([0]);

  await world.clock.advance(0.5 * SECOND_MS);
  expect(told()).toEqual([1]);
});
