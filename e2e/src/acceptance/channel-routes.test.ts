import { createWorld, type World } from "@homeward/conformance/world";
import { unwrap } from "@homeward/sdk";
import { expect, test } from "vitest";
import { followedPr, reasons } from "./story.fixture.ts";

async function summaries(world: World, query: object) {
  const { events } = await unwrap(world.channels.GET("/channels/events", { params: { query } }));
  return events.map(({ summary }) => summary);
}

async function twoPrsNumberedOne() {
  const { world, pr, session } = await followedPr();
  const other = world.github.repository("acme/gears").openPull({ number: pr.number });
  await session.bind(other);
  await world.poll();
  pr.comment("reviewer", "On widgets.");
  other.comment("reviewer", "On gears.");
  await world.poll();
  return { world, pr, other };
}

test("events are found by any way of naming their pull request, newest first and in pages", async () => {
  const { world, other } = await twoPrsNumberedOne();
  expect(await summaries(world, { pr: "#1" })).toEqual(["On gears.", "On widgets."]);
  expect(await summaries(world, { pr: " Acme/Widgets#1 " })).toEqual(["On widgets."]);
  expect(await summaries(world, { pr: `${other.url}/files` })).toEqual(["On gears."]);
  expect(await summaries(world, { limit: 1 })).toEqual(["On gears."]);
  expect(await summaries(world, { before: 2 })).toEqual(["On widgets."]);
  expect(await summaries(world, { state: "dead" })).toEqual([]);
});

test("a renamed pull request answers to its old name too", async () => {
  const { world, pr, repository } = await followedPr();
  const boundUrl = pr.url;
  repository.rename("acme/gadgets");
  pr.comment("reviewer", "After the rename.");
  await world.poll();
  expect(await summaries(world, { pr: boundUrl })).toEqual(["After the rename."]);
  expect((await world.status()).prs).toMatchObject([
    { repository: "acme/gadgets", boundUrls: [boundUrl] },
  ]);
});

test("a number that two repositories share pauses neither", async () => {
  const { world, other } = await twoPrsNumberedOne();
  const { error } = await world.channels.POST("/channels/pause", { body: { pr: "1" } });
  expect(error).toMatchObject({ code: "pr_ambiguous", error: expect.stringContaining(other.url) });
  expect((await world.status()).prs.map(({ paused }) => paused)).toEqual([undefined, undefined]);
});

test("a replay that names one event which is not dead replays none", async () => {
  const { world, pr } = await followedPr();
  world.daemon.agent.on("First.", { kind: "fail", message: "out of credit" });
  pr.comment("reviewer", "First.");
  await world.poll(2);
  pr.comment("reviewer", "Second.");
  await world.poll(2);

  const replay = (eventIds: number[]) =>
    world.channels.POST("/channels/replay", { body: { eventIds } });
  expect((await replay([1, 2])).error).toMatchObject({ code: "event_not_dead" });
  expect((await replay([1, 99])).error).toMatchObject({ code: "event_not_found" });
  expect(await reasons(world)).toEqual(["turn_failed", "turn_ended"]);
  expect((await replay([1])).data?.events).toMatchObject([
    { id: 1, generation: 2, state: "waiting" },
  ]);
});

test("a binding to a pull request that GitHub does not have is shown, with the cause", async () => {
  const { world, pr, session } = await followedPr();
  await session.bind({ number: 404, url: pr.url.replace(/\d+$/, "404") });
  await world.poll();
  expect((await world.status()).prs[1]).toMatchObject({
    number: 404,
    sessionIds: [session.id],
    unreadable: expect.stringMatching(/\w/),
  });
});

test.each([
  ["pause", "{", 400, /valid JSON/],
  ["pause", '{"pr": "seven"}', 400, /by its URL/],
  ["resume", '{"pr": "7"}', 404, /No channel knows/],
  ["replay", '{"eventIds": []}', 400, /eventIds/],
  ["allow", '{"sender": "two words"}', 400, /one login/],
  ["allow", '{"sender": "contributor", "channel": "gitlab"}', 404, /gitlab/],
])("%s with %s is refused, with the cause", async (route, body, status, message) => {
  const world = await createWorld();
  const headers = { "content-type": "application/json" };
  const url = `http://127.0.0.1/channels/${route}`;
  const response = await world.adapter.send(new Request(url, { method: "POST", headers, body }));
  expect(response.status).toBe(status);
  expect((await response.json()).error).toMatch(message);
});

test("a change that a full disk refuses names the cause, and can be asked for again", async () => {
  const { world, pr } = await followedPr();
  const pause = () => world.channels.POST("/channels/pause", { body: { pr: pr.url } });
  world.adapter.disk.atCommit = () => "fail";
  const { error, response } = await pause();
  expect([response.status, response.headers.get("Retry-After")]).toEqual([503, "5"]);
  expect(error).toEqual({
    code: "storage_unavailable",
    error: expect.stringMatching(/adapter\.db cannot be written.*disk has room/),
  });
  expect((await world.status()).prs[0]?.paused).toBeUndefined();

  world.adapter.disk.atCommit = () => "commit";
  expect((await pause()).data?.paused).toBe("by_hand");
});
