import { clientOf, networkError, type World } from "@homeward/conformance/world";
import { unwrap } from "@homeward/sdk";
import { expect, test } from "vitest";
import {
  followedPr,
  isPrompt,
  isUnread,
  news,
  onlyPrompt,
  PUBLIC,
  pollFor,
  reasons,
  replayDead,
  replies,
} from "./story.fixture.ts";

function refusePrompts(world: World, status: number, code: string) {
  const refusal = () =>
    Response.json({ error: "No.", code }, { status, headers: { "retry-after": "5" } });
  return world.intercept(async (request, next) => (isPrompt(request) ? refusal() : next(request)));
}

/** The daemon admits the next prompt, and `then` happens instead of its answer arriving. */
function loseNextAdmission(world: World, then: () => unknown = () => {}) {
  const stop = world.intercept(async (request, next) => {
    const response = await next(request);
    if (!isPrompt(request) || response.status !== 202) return response;
    stop();
    await then();
    throw networkError("ECONNRESET");
  });
}

test("a full session loses nothing, and holds up neither other PRs nor marking read", async () => {
  const { world, pr, session, repository } = await followedPr({ channel: PUBLIC });
  const otherPr = world.openPull();
  const other = await world.startSession();
  await other.bind(otherPr);
  const issue = repository.openIssue();
  await session.fill();
  for (const subject of [pr, otherPr, issue]) subject.comment("reviewer", "Hello.");
  await world.poll(6);

  expect(await reasons(world)).toContain("queue_full");
  expect(other.received()).toHaveLength(1);
  expect(replies(issue)).toEqual(["Done."]);
  expect(isUnread(world, pr)).toBe(false);

  await session.release();
  await world.poll();
  expect(onlyPrompt(session)).toContain("Hello.");
});

test.each([
  [429, "rate_limit_exceeded"],
  [503, "session_limit_exceeded"],
])("a %i %s spends no attempts", async (status, code) => {
  const { world, pr, session } = await followedPr();
  const heal = refusePrompts(world, status, code);
  pr.comment("reviewer", "Hello.");
  await world.poll(10);
  heal();
  await world.poll();

  expect(onlyPrompt(session)).toContain("Hello.");
});

test("four hours of backpressure end in a dead letter, which can be listed and replayed", async () => {
  const { world, pr, session } = await followedPr({ channel: PUBLIC });
  await session.fill();
  pr.comment("reviewer", "Hello.");
  await pollFor(world, 235);
  expect(await reasons(world)).toEqual(["queue_full"]);
  await pollFor(world, 15);

  const params = { query: { state: "dead", pr: pr.url } } as const;
  const { events } = await unwrap(world.channels.GET("/channels/events", { params }));
  expect(events).toMatchObject([{ reason: "waited_too_long", author: "reviewer" }]);
  expect(pr.posted()).toEqual([]);

  await session.release();
  await replayDead(world);
  await world.poll();
  expect(onlyPrompt(session)).toContain("Hello.");
});

test("a comment never dies behind a full queue that waits for a permission", async () => {
  const { world, pr, session } = await followedPr();
  session.daemon.agent.on("Push it", { kind: "shell", command: "git push", ask: true });
  for (const text of ["Push it.", "2", "3", "4", "5"]) await session.type(text);
  pr.comment("reviewer", "Hello.");

  await pollFor(world, 300);
  expect(await reasons(world)).toEqual(["waits_for_person"]);

  const params = { path: { id: session.id } };
  await clientOf(session.daemon).POST("/session/{id}/cancel", { params });
  await world.poll(2);
  expect(onlyPrompt(session)).toContain("Hello.");
});

test("three refusals end in a dead letter, and a failed write of it keeps the event", async () => {
  const { world, pr } = await followedPr();
  refusePrompts(world, 400, "invalid_request");
  pr.comment("reviewer", "Hello.");
  await world.poll(2);
  world.adapter.disk.atCommit = () => "fail";
  await world.poll();
  expect(await world.events()).toMatchObject([{ state: "waiting" }]);

  world.adapter.disk.atCommit = () => "commit";
  await world.poll(2);
  expect(await reasons(world)).toEqual(["attempts_exhausted"]);
});

test("a lost 202 is retried under the same key, which outlives both processes", async () => {
  const { world, pr, session } = await followedPr();
  await session.hold();
  loseNextAdmission(world, world.adapter.kill);
  pr.comment("reviewer", "Hello.");
  await world.poll();
  await session.release();
  await world.restart();
  await world.poll(3);

  expect(onlyPrompt(session)).toContain("Hello.");
  expect(await reasons(world)).toEqual(["turn_ended"]);
});

test("a prompt that may have landed is not sent to a newer follower as well", async () => {
  const { world, pr, session } = await followedPr();
  loseNextAdmission(world, world.adapter.kill);
  pr.comment("reviewer", "Hello.");
  await world.poll();
  const newer = await world.startSession();
  await newer.bind(pr);
  await world.adapter.start();
  await world.poll(3);

  expect([session.received().length, newer.received().length]).toEqual([1, 0]);
});

test("a comment that arrives after a lost 202 is not swallowed by the first one's key", async () => {
  const { world, pr, session } = await followedPr();
  loseNextAdmission(world, () => pr.comment("reviewer", "The second."));
  pr.comment("reviewer", "The first.");
  await world.poll(3);

  expect(
    session
      .received()
      .join()
      .match(/The \w+\./g),
  ).toEqual(["The first.", "The second."]);
});

test("at most maxWakesPerHour prompts go out in an hour, and the rest follow", async () => {
  const { world, pr, session } = await followedPr({ channel: { maxWakesPerHour: 2 } });
  for (const body of ["One.", "Two.", "Three."]) {
    pr.comment("reviewer", body);
    await world.poll();
  }
  expect((await reasons(world)).at(-1)).toBe("hourly_limit");

  await pollFor(world, 60);
  expect(session.received()).toHaveLength(3);
});

test("a failure waits while the person has the checkout on another branch, across a kill", async () => {
  const { world, pr, session } = await followedPr();
  world.daemon.clone.switchTo("other-work");
  pr.failCheck("lint");
  await world.poll(2);
  await world.daemon.kill();
  await world.daemon.start();
  await world.poll(2);
  expect(news(session)).toEqual([]);

  world.daemon.clone.switchTo("main");
  await world.poll(2);
  expect(news(session)).toHaveLength(1);
});
