import type { Outlet } from "@homeward/adapter";
import { SECOND_MS } from "@homeward/base";
import { clientOf, type World, type WorldOptions } from "@homeward/conformance/world";
import { unwrap } from "@homeward/sdk";
import { expect, test } from "vitest";
import { followedPr, numbered, pollFor } from "./story.fixture.ts";

async function notified(options: WorldOptions = {}) {
  const bursts: Parameters<Outlet>[0][] = [];
  const outlets: Record<string, Outlet> = {
    command: async (news) => void bursts.push(news),
    ...options.notify?.outlets,
  };
  const story = await followedPr({ ...options, notify: { ...options.notify, outlets } });
  return { ...story, bursts, told: () => bursts.map((news) => news.map(({ kind }) => kind)) };
}

function steer(world: World, verb: "pause" | "resume", { url }: { url: string }) {
  return unwrap(world.channels.POST(`/channels/${verb}`, { body: { pr: url } }));
}

test("each item is told once, however long it lasts and however often Homeward restarts", async () => {
  const { world, pr, told } = await notified();
  await steer(world, "pause", pr);
  world.github.fail({ kind: "status", status: 503 }, { times: Infinity });
  for (const _ of [1, 2, 3]) {
    await pollFor(world, 20);
    await world.restart();
    await world.poll();
  }
  expect(told()).toEqual([["paused"], ["channel"]]);
});

test("an outage that comes and goes is told once, and a new pause is told again", async () => {
  const { world, pr, told } = await notified();
  for (const _ of [1, 2]) {
    await steer(world, "pause", pr);
    world.github.fail({ kind: "status", status: 503 }, { times: Infinity });
    await world.poll(4);
    world.github.heal();
    await steer(world, "resume", pr);
    await world.poll();
  }
  expect(told()).toEqual([["paused"], ["channel"], ["paused"]]);
});

test("a burst is merged: the first goes at once, and the rest together", async () => {
  const { world, session, bursts } = await notified();
  const prs = numbered(10, () => world.openPull());
  for (const pr of prs) await session.bind(pr);
  await world.poll(2);
  await world.adapter.call(({ start }) => start());
  for (const pr of prs) {
    await steer(world, "pause", pr);
    await world.clock.advance(2 * SECOND_MS);
  }
  await world.clock.advance(60 * SECOND_MS);
  expect(bursts.map((news) => news.length)).toEqual([1, 9]);
});

test("a request that is answered within seconds is never told, and one that waits is", async () => {
  const { world, session, told } = await notified();
  await world.adapter.call(({ start }) => start());
  const result = { output: "", exitCode: 0 };
  world.daemon.agent.on("push", { kind: "shell", command: "git push", ask: true, result });
  await session.type("push");
  await world.clock.advance(14 * SECOND_MS);
  const params = { path: { id: session.id } };
  await unwrap(clientOf(world.daemon).POST("/session/{id}/cancel", { params }));
  await world.clock.advance(60 * SECOND_MS);
  expect(told()).toEqual([]);

  await session.type("push");
  await world.clock.advance(30 * SECOND_MS);
  expect(told()).toEqual([["permission"]]);
});

test("an outlet that fails is tried three times and listed, and holds up no other", async () => {
  const tried: string[] = [];
  const desktop: Outlet = async (news) => {
    tried.push(...news.map(({ kind }) => kind));
    throw new Error("notify-send is not installed.");
  };
  const { world, pr, told } = await notified({ notify: { outlets: { desktop } } });
  await steer(world, "pause", pr);
  await world.poll(10);
  expect(tried.filter((kind) => kind === "paused")).toHaveLength(3);
  expect(told()).toEqual([["paused"], ["notify"]]);
  expect((await world.attention())[1]!.cause).toContain("notify.desktop: notify-send is not");
});

test("a disk that cannot store a notice is told of all the same, once each time that it fills", async () => {
  const { world, pr, told } = await notified();
  world.adapter.disk.atCommit = () => "fail";
  pr.comment("reviewer", "Hello.");
  await world.poll(15);
  expect(told()).toEqual([["storage"]]);

  world.adapter.disk.atCommit = () => "commit";
  await world.poll(15);
  world.adapter.disk.atCommit = () => "fail";
  pr.comment("reviewer", "Hello again.");
  await world.poll(5);
  expect(told()).toEqual([["storage"], ["storage"]]);
});
