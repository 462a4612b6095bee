import { isoTime } from "@homeward/base";
import type { World } from "@homeward/conformance/world";
import { unwrap } from "@homeward/sdk";
import { expect, test } from "vitest";
import { followedPr, reasons, replayDead } from "./story.fixture.ts";

function cutOffGitHub(world: World) {
  return world.intercept(async (request, next) =>
    request.url.startsWith(world.daemon.baseUrl)
      ? next(request)
      : new Response("", { status: 502 }),
  );
}

async function deadEvent() {
  const story = await followedPr();
  story.world.daemon.agent.on("Hello", { kind: "fail", message: "Broken." });
  story.pr.comment("reviewer", "Hello.");
  await story.world.poll(2);
  story.world.daemon.agent.on("Hello", { kind: "reply", text: "Done." });
  return story;
}

test("in an outage a pull request keeps what was last seen, with its time, and is marked stale", async () => {
  const { world, pr } = await followedPr();
  pr.passCheck("test");
  await world.poll();
  const [changed] = (await world.status()).prs;
  await world.poll(3);
  const [fresh] = (await world.status()).prs;
  expect(fresh).toMatchObject({ ci: "passing", seenAt: isoTime(world.clock.now()) });
  expect(fresh).not.toHaveProperty("stale");

  const mend = cutOffGitHub(world);
  await world.poll(3);
  expect((await world.status()).prs).toEqual([{ ...fresh, stale: true }]);
  await world.restart();
  expect((await world.status()).prs).toMatchObject([{ seenAt: changed!.seenAt, stale: true }]);
  mend();
  await world.poll(10);
  expect((await world.status()).prs[0]).not.toHaveProperty("stale");
});

test("what was last seen of a pull request outlasts the archiving of its session", async () => {
  const { world, pr, session } = await followedPr();
  pr.merge();
  await world.poll(2);
  await session.archive();
  await world.poll();
  expect(await world.status()).toMatchObject({
    prs: [],
    former: [{ url: pr.url, state: "merged", stale: true, sessionIds: [] }],
  });
});

test("an event keeps the daemon's reason while it waits to be tried again", async () => {
  const { world, pr, session } = await followedPr();
  await session.sleep();
  const refusal = { error: "The agent could not start.", code: "agent_unavailable" };
  world.intercept(async (request, next) =>
    request.url.endsWith("/resume")
      ? Response.json(refusal, { status: 503, headers: { "Retry-After": "600" } })
      : next(request),
  );
  pr.comment("reviewer", "Hello.");
  await world.poll(4);
  expect(await world.events()).toMatchObject([
    { reason: "session_unavailable", detail: expect.stringContaining(refusal.error) },
  ]);
});

test("a dead event of an archived session stays dead, and is replayed once that is back", async () => {
  const { world, pr, session } = await deadEvent();
  await session.archive();
  for (const body of [{ eventIds: [1] }, { pr: pr.url }, {}]) {
    const { error, response } = await world.channels.POST("/channels/replay", { body });
    expect([response.status, error?.code]).toEqual([422, "no_follower"]);
  }
  await world.poll(10);
  expect(await reasons(world)).toEqual(["turn_failed"]);

  await session.unarchive();
  await replayDead(world);
  await world.poll(2);
  expect([await reasons(world), session.received().length]).toEqual([["turn_ended"], 2]);
});

test("a replay of everything passes over the events that no session could have", async () => {
  const { world, session } = await deadEvent();
  const [otherPr, other] = [world.openPull(), await world.startSession()];
  await other.bind(otherPr);
  await world.poll();
  world.daemon.agent.on("Other", { kind: "fail", message: "Broken." });
  otherPr.comment("reviewer", "Other.");
  await world.poll(2);
  await session.archive();
  await unwrap(world.channels.POST("/channels/replay", { body: {} }));
  expect(await reasons(world)).toEqual(["turn_failed", "replayed"]);
});

test("of two replays at once, one is refused", async () => {
  const { world } = await deadEvent();
  const replay = () => world.channels.POST("/channels/replay", { body: { eventIds: [1] } });
  const answers = await Promise.all([replay(), replay()]);
  expect(answers.map(({ response }) => response.status).sort()).toEqual([200, 409]);
  expect(await world.events()).toMatchObject([{ generation: 2 }]);
});
