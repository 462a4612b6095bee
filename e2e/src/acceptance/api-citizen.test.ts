import { isoTime, MINUTE_MS } from "@homeward/base";
import { createWorld } from "@homeward/conformance/world";
import type { Limit } from "@homeward/testkit/github-stub";
import { expect, test } from "vitest";
import {
  channelStatus,
  followedPr,
  news,
  numbered,
  onlyPrompt,
  PUBLIC,
  pollFor,
  publicThreads,
  requestsDuring,
} from "./story.fixture.ts";

async function followedPrs(count: number) {
  const world = await createWorld();
  const prs = numbered(count, () => world.openPull());
  const sessions = [];
  for (const [index, pr] of prs.entries()) {
    if (index % 10 === 0) sessions.push(await world.startSession());
    await sessions.at(-1)!.bind(pr);
  }
  await world.poll(2);
  return { world, prs, sessions };
}

test.each<Limit>([
  { form: "quota" },
  { form: "quota", status: 403 },
  { form: "quota", status: 429 },
  { form: "quota", resource: "core" },
  { form: "retry-after" },
  { form: "retry-after", status: 429 },
  { form: "unannounced" },
])("the limit %o is waited out, shown in status, and loses nothing", async (limit) => {
  const { world, pr, session } = await followedPr({ channel: PUBLIC });
  world.github.limit({ ...limit, waitMs: 10 * MINUTE_MS });
  pr.comment("reviewer", "Hello.");
  const requests = await requestsDuring(world, async () => {
    await world.poll();
    expect((await channelStatus(world)).limitedUntil).toBeDefined();
    // The daemon asks this before it refreshes its bindings' states.
    const hosts = ["github.com", "elsewhere.test"];
    expect(await world.adapter.call(async (adapter) => hosts.map(adapter.isRateLimited))).toEqual([
      true,
      false,
    ]);
    await world.poll(20);
  });

  const early = requests.filter(
    ({ atMs }, index) => atMs < (requests[index - 1]?.wait?.untilMs ?? 0),
  );
  expect(early).toEqual([]);
  expect(onlyPrompt(session)).toContain("Hello.");
});

test("polling slows down when little of the user's quota is left", async () => {
  const { world } = await followedPr();
  world.github.spend("graphql", 4960);
  const requests = await requestsDuring(world, () => world.poll(50));

  expect(requests.length).toBeLessThan(20);
  expect(requests.filter(({ wait }) => wait !== undefined)).toEqual([]);
});

test("the public lane leaves the last of the quota alone too, and catches up after the reset", async () => {
  const { world, issue } = await publicThreads();
  world.github.spend("graphql", 4900);
  const requests = await requestsDuring(world, async () => {
    for (let minute = 0; minute < 20; minute += 1) {
      issue.comment("reviewer", "Talking to somebody else.");
      await world.poll();
    }
  });
  issue.comment("reviewer", "@maintainer why?");
  await pollFor(world, 50);

  expect(requests.filter(({ resource }) => resource === "graphql").length).toBeLessThan(10);
  expect(issue.posted()).toHaveLength(1);
});

test("a batch that times out is halved, and every PR in it is still read", async () => {
  const { world, prs, sessions } = await followedPrs(40);
  world.github.timeOutAbove(10);
  prs.at(-1)!.failCheck("lint");
  await world.poll();

  expect(news(sessions.at(-1)!)).toEqual(["CI failed"]);
  expect((await world.status()).prs.filter(({ unreadable }) => unreadable)).toEqual([]);
});

test("quiet PRs cost 1.5 points each an hour, and no REST call", async () => {
  const { world } = await followedPrs(80);
  const requests = await requestsDuring(world, () => world.poll(60));

  expect(requests.reduce((points, { cost }) => points + cost, 0)).toBeLessThanOrEqual(80 * 1.5);
  expect(new Set(requests.map(({ operation }) => operation))).toEqual(new Set(["Probe"]));
});

test.each(["https://git.acme.example/api/v3", "https://api.acme.ghe.com"])(
  "%s works on both lanes, and a PR on github.com is not its concern",
  async (baseUrl) => {
    const { world, pr, session, repository } = await followedPr({
      github: { baseUrl },
      channel: PUBLIC,
    });
    const namesake = world.openPull();
    await session.bind({ number: 2, url: "https://github.com/acme/widgets/pull/2" });
    const issue = repository.openIssue();
    issue.comment("reviewer", "Hello.");
    for (const each of [pr, namesake]) each.failCheck("lint", { log: "##[error]Unused import" });
    await world.poll(3);

    expect(onlyPrompt(session)).toContain("Unused import");
    expect(issue.posted()).toHaveLength(1);
  },
);

test("status shows the quota and the last good poll", async () => {
  const { world } = await followedPr();
  const lastGoodPollAt = isoTime(world.clock.now());
  world.github.fail({ kind: "status", status: 500 }, { times: Infinity });
  await world.poll(2);

  expect(await channelStatus(world)).toMatchObject({
    lastGoodPollAt,
    lastPollAt: isoTime(world.clock.now()),
    quotas: [{ resource: "graphql", limit: 5000, remaining: expect.any(Number) }],
  });
});

test("status shows a PR that cannot be read, and nothing is lost when access returns", async () => {
  const { world, pr, session, repository } = await followedPr();
  repository.loseAccess();
  pr.comment("reviewer", "Hello.");
  await world.poll(2);
  expect((await world.status()).prs).toMatchObject([
    { url: pr.url, unreadable: expect.any(String) },
  ]);

  repository.regainAccess();
  await world.poll(2);
  expect(onlyPrompt(session)).toContain("Hello.");
  expect((await world.status()).prs[0]!.unreadable).toBeUndefined();
});

test("a rejected token gets a message that names the cause, and does not show the token", async () => {
  const { world } = await followedPr();
  world.github.revokeToken(world.github.token);
  await world.poll();

  expect((await channelStatus(world)).problems).toEqual([
    expect.stringContaining("rejected the token"),
  ]);
  expect(JSON.stringify(await world.status())).not.toContain(world.github.token);
});

test("the first look at many quiet pull requests reads none of them on its own", async () => {
  const { world, session } = await followedPr();
  for (let count = 0; count < 9; count += 1) {
    const pr = world.openPull();
    pr.passCheck("lint");
    await session.bind(pr);
  }
  const requests = await requestsDuring(world, () => world.poll());

  expect(requests).toHaveLength(2);
  expect((await world.status()).prs.filter(({ ci }) => ci === "passing")).toHaveLength(9);
});

test.each([1, 7, 24, 25, 40])("a quiet poll of %i pull requests costs one point", async (count) => {
  const { world, prs } = await followedPrs(count);
  for (const pr of prs) pr.passCheck("lint");
  prs[0]!.review("reviewer", { comments: [{ body: "A finding." }] });
  await world.poll(2);

  expect((await requestsDuring(world, () => world.poll())).map(({ cost }) => cost)).toEqual([1]);
});

test("with a fine-grained token, looking at a quiet head's runs costs no quota", async () => {
  const { world, pr } = await followedPr({ github: { tokenKind: "fine-grained" } });
  pr.passCheck("lint");
  await world.poll(2);

  expect((await requestsDuring(world, () => world.poll())).map(({ cost }) => cost)).toEqual([1, 0]);
});
