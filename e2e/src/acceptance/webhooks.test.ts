import { SECOND_MS } from "@homeward/base";
import { createWorld, type World } from "@homeward/conformance/world";
import { expect, test } from "vitest";
import { followedPr, news, numbered, onlyPrompt, requestsDuring } from "./story.fixture.ts";

const aMoment = (world: World) => world.clock.advance(5 * SECOND_MS);

test("a webhook brings the event at once, and only that PR is looked at", async () => {
  const { world, pr, session } = await followedPr();
  await session.bind(world.openPull());
  await world.poll();
  pr.comment("reviewer", "Hello.");
  const requests = await requestsDuring(world, async () => {
    expect((await world.sendWebhook())?.status).toBe(202);
    await aMoment(world);
  });

  expect(onlyPrompt(session)).toContain("Hello.");
  const probes = requests.filter(({ operation }) => operation === "Probe");
  expect(probes.map(({ variables }) => variables)).toMatchObject([{ ids: [pr.nodeId] }]);
});

test("a check on a fork's PR, whose payload names no PR, is matched by its head", async () => {
  const world = await createWorld();
  const pr = world.openPull({ from: world.github.repository().fork("maintainer") });
  const session = await world.startSession();
  await session.bind(pr);
  await world.poll();
  pr.failCheck("lint");
  await world.sendWebhook();
  await aMoment(world);

  expect(news(session)).toEqual(["CI failed"]);
});

test("a burst of fifty deliveries is merged into a look or two", async () => {
  const { world, pr, session } = await followedPr();
  numbered(50, (n) => pr.failCheck(`shard ${n}`));
  const requests = await requestsDuring(world, async () => {
    for (const webhook of world.github.webhooks.slice(-50)) {
      await world.sendWebhook(webhook);
      await world.clock.advance(10);
    }
    await aMoment(world);
  });

  expect(requests.filter(({ operation }) => operation === "Probe").length).toBeLessThanOrEqual(2);
  expect(news(session)).toEqual(["CI failed"]);
});

test("duplicate, late and lost deliveries change nothing", async () => {
  const { world, pr, session } = await followedPr();
  pr.close();
  const closed = world.github.webhooks.at(-1);
  pr.reopen();
  pr.comment("reviewer", "Announced twice.");
  for (const webhook of [undefined, undefined, closed]) {
    await world.sendWebhook(webhook);
    await aMoment(world);
  }
  pr.failCheck("never announced");
  await world.poll(2);

  expect(news(session)).toEqual(["New comment by @reviewer", "CI failed"]);
});

test("a webhook about a PR that nobody follows costs no request to GitHub", async () => {
  const { world } = await followedPr();
  world.openPull().comment("reviewer", "Hello.");
  const requests = await requestsDuring(world, async () => {
    await world.sendWebhook();
    await aMoment(world);
  });

  expect(requests).toEqual([]);
});

test("webhooks do not spend the share of the quota that is left to the user", async () => {
  const { world, pr } = await followedPr();
  world.github.spend("graphql", 4100);
  const requests = await requestsDuring(world, async () => {
    for (let shard = 1; shard <= 10; shard += 1) {
      pr.comment("reviewer", `Remark ${shard}.`);
      await world.sendWebhook();
      await aMoment(world);
    }
  });

  // Only an answer can tell us how little is left.
  expect(requests.filter(({ operation }) => operation === "Probe")).toHaveLength(1);
});
