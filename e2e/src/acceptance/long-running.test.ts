import { DAY_MS, HOUR_MS } from "@homeward/base";
import { expect, test } from "vitest";
import { channelStatus, followedPr, news, reasons } from "./story.fixture.ts";

test("old events are forgotten, and none fires again when everything is read afresh", async () => {
  const { world, pr, session } = await followedPr();
  pr.comment("reviewer", "Rename this.");
  pr.review("reviewer", { verdict: "changes_requested", body: "And test it." });
  pr.failCheck("lint");
  pr.conflict();
  await world.poll(5);
  expect(news(session)).toHaveLength(4);

  world.clock.jump(31 * DAY_MS);
  await world.poll();
  expect(await world.events()).toEqual([]);

  pr.review("reviewer", { verdict: "approved", body: "Fine now." });
  pr.comment("reviewer", "Still red, though.");
  pr.failCheck("types");
  await world.restart();
  await world.poll(3);

  expect((await world.events()).map(({ summary }) => summary).sort()).toEqual([
    "Fine now.",
    "Still red, though.",
    expect.stringMatching(/^types failed on/),
  ]);
});

test("a sender whom nobody allows in 30 days waits no more, and nor does their comment", async () => {
  const { world, pr } = await followedPr({ channel: { senderPolicy: "pairing" } });
  pr.comment("outsider", "Rename this.");
  await world.poll(2);
  expect((await channelStatus(world)).waitingSenders).toHaveLength(1);

  world.clock.jump(31 * DAY_MS);
  await world.poll(2);
  expect((await channelStatus(world)).waitingSenders).toEqual([]);
  expect(await reasons(world)).toEqual(["sender_refused"]);
});

test("a pull request that nobody follows any more leaves nothing in the database", async () => {
  const { world, pr, session } = await followedPr();
  pr.failCheck("lint");
  await world.poll(2);
  await session.unbind(pr);
  await world.poll();
  world.clock.jump(31 * DAY_MS);
  await world.poll();

  for (const table of ["subjects", "watches", "topics", "events", "deliveries"]) {
    expect(world.adapter.disk.prepare(`SELECT * FROM ${table}`).all(), table).toEqual([]);
  }
});

test.each([
  ["sleeps for a day", DAY_MS],
  ["is set back by a day", -DAY_MS],
])("no event dies of time in which we never tried, when the clock %s", async (_, jumpMs) => {
  const { world, pr, session } = await followedPr();
  await session.fill();
  pr.comment("reviewer", "Rename this.");
  await world.poll(2);

  world.clock.jump(jumpMs);
  await world.poll(2);
  expect(await reasons(world)).toEqual(["queue_full"]);

  await session.release();
  await world.poll(2);
  expect(news(session)).toEqual(["New comment by @reviewer"]);
});

test("four hours of backpressure are four hours at a slow poll too", async () => {
  const { world, pr, session } = await followedPr({ channel: { pollInterval: HOUR_MS } });
  await session.fill();
  pr.comment("reviewer", "Rename this.");
  const seen: string[] = [];
  for (let hour = 0; hour <= 4; hour++) {
    await world.poll();
    seen.push(...(await reasons(world)));
    world.clock.jump(HOUR_MS);
  }
  expect(seen).toEqual([...Array(4).fill("queue_full"), "waited_too_long"]);
});

test("a full disk is shown in status, sends nothing, and loses nothing once there is room", async () => {
  const { world, pr, session } = await followedPr();
  pr.comment("reviewer", "Rename this.");
  world.adapter.disk.atCommit = () => "fail";
  await world.poll(3);
  expect(news(session)).toEqual([]);
  expect((await channelStatus(world)).problems.join()).toMatch(/disk is full/);

  world.adapter.disk.atCommit = () => "commit";
  await world.poll(2);
  expect(news(session)).toEqual(["New comment by @reviewer"]);
  expect((await channelStatus(world)).problems).toEqual([]);
});

test("a session that is archived and brought back is told nothing twice", async () => {
  const { world, pr, session } = await followedPr();
  pr.conflict();
  await world.poll(3);
  await session.archive();
  await world.poll();
  pr.comment("reviewer", "While you were away.");
  await session.unarchive();
  await world.poll(3);
  expect(news(session)).toEqual(["Merge conflict", "New comment by @reviewer"]);
});
