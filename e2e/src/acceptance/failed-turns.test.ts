import { HOUR_MS, isoTime, MINUTE_MS } from "@homeward/base";
import type { World } from "@homeward/conformance/world";
import { unwrap } from "@homeward/sdk";
import { expect, test } from "vitest";
import {
  followedPr,
  news,
  onlyPrompt,
  PUBLIC,
  pollFor,
  publicThreads,
  reasons,
  replies,
} from "./story.fixture.ts";

const RELAYED = "[GitHub]";

function reachLimit(world: World, forMs: number) {
  const resetsAt = world.clock.now() + forMs;
  world.daemon.agent.on(RELAYED, {
    kind: "fail",
    message: "Spent.",
    cause: "usage_limit",
    resetsAt,
  });
  return resetsAt;
}

function recover(world: World) {
  world.daemon.agent.on(RELAYED, { kind: "reply", text: "Done." });
}

function replay(world: World) {
  return unwrap(world.channels.POST("/channels/replay", { body: {} }));
}

test("at a usage limit an event waits past four hours, and goes at the reset as a repeat", async () => {
  const { world, pr, session } = await followedPr();
  const resetsAt = reachLimit(world, 5 * HOUR_MS);
  pr.comment("reviewer", "Hello.");
  await world.poll(2);
  const [event] = await world.events();
  expect(event).toMatchObject({ state: "waiting", reason: "usage_limit", generation: 2 });
  expect(event!.retryAt! >= isoTime(resetsAt)).toBe(true);

  recover(world);
  await pollFor(world, 290);
  expect(session.received()).toHaveLength(1);
  await pollFor(world, 20);
  expect(session.received().map((text) => text.includes("This is a repeat"))).toEqual([
    false,
    true,
  ]);
  expect(await reasons(world)).toEqual(["turn_ended"]);
});

test("one limit holds the agent's other sessions too, and spends no wakes", async () => {
  const { world, pr, session } = await followedPr({
    channel: { maxWakesPerHour: 2, maxAutoWakes: 1 },
  });
  const otherPr = world.openPull();
  const other = await world.startSession();
  await other.bind(otherPr);
  reachLimit(world, 10 * MINUTE_MS);
  pr.failCheck("lint");
  await world.poll(2);
  otherPr.comment("reviewer", "Hello.");
  await world.poll(3);
  expect([await reasons(world), other.received()]).toEqual([["usage_limit", "usage_limit"], []]);
  expect((await world.status()).prs[0]).not.toHaveProperty("paused");

  recover(world);
  await world.poll(10);
  expect([news(session), other.received().length]).toEqual([["CI failed", "CI failed"], 1]);
});

test("an alert that has gone stale by the reset is dropped", async () => {
  const { world, pr, session } = await followedPr({ channel: { prWatchEvents: ["ci_failure"] } });
  reachLimit(world, 10 * MINUTE_MS);
  pr.failCheck("lint");
  await world.poll(2);
  pr.push();
  recover(world);
  await world.poll(15);

  expect([await reasons(world), session.received().length]).toEqual([["head_gone"], 1]);
});

test("replay tries a waiting event at once", async () => {
  const { world, pr } = await followedPr();
  reachLimit(world, HOUR_MS);
  pr.comment("reviewer", "Hello.");
  await world.poll(2);
  recover(world);
  expect((await replay(world)).events).toHaveLength(1);
  await world.poll(2);

  expect(await reasons(world)).toEqual(["turn_ended"]);
});

test("a turn with no output is not called delivered, and goes again", async () => {
  const { world, pr, session } = await followedPr();
  world.daemon.agent.on(RELAYED, { kind: "stop", reason: "end_turn" });
  pr.comment("reviewer", "Hello.");
  await world.poll();
  expect(await reasons(world)).toEqual(["model_unavailable"]);

  recover(world);
  await world.poll(10);
  expect([await reasons(world), session.received().length]).toEqual([["turn_ended"], 2]);
});

test.each([
  ["refusal", "turn_failed"],
  ["max_tokens", "turn_failed"],
  ["cancelled", "turn_cancelled"],
] as const)("a turn that ends with %s is dead until it is replayed", async (reason, dead) => {
  const { world, pr, session } = await followedPr();
  world.daemon.agent.on(RELAYED, { kind: "reply", text: "Well" }, { kind: "stop", reason });
  pr.comment("reviewer", "Hello.");
  await world.poll(10);
  expect([await reasons(world), session.received().length]).toEqual([[dead], 1]);

  recover(world);
  await replay(world);
  await world.poll(2);
  expect(await reasons(world)).toEqual(["turn_ended"]);
});

test("a login fault waits for a person, however long", async () => {
  const { world, pr, session } = await followedPr();
  world.daemon.agent.on(RELAYED, { kind: "fail", message: "401", cause: "login" });
  pr.comment("reviewer", "Hello.");
  await pollFor(world, 300);
  expect([await reasons(world), session.received().length]).toEqual([["agent_logged_out"], 1]);

  recover(world);
  await replay(world);
  await world.poll(2);
  expect(await reasons(world)).toEqual(["turn_ended"]);
});

test("with its history gone, a session's events wait for a fresh one, and never go public", async () => {
  const { world, pr, session } = await followedPr({ channel: PUBLIC });
  await session.sleep();
  world.daemon.agent.refuseRestore("missing");
  pr.comment("reviewer", "@maintainer why?");
  await pollFor(world, 300);
  expect(await world.events()).toMatchObject([
    { reason: "session_lost", detail: expect.stringContaining("homeward fresh") },
  ]);

  const { baseUrl, token, send } = world.daemon;
  const init = { method: "POST", headers: { authorization: `Bearer ${token}` } };
  expect((await send(new Request(`${baseUrl}/session/${session.id}/fresh`, init))).status).toBe(
    200,
  );
  await world.poll(2);
  expect(world.daemon.agent.prompts().at(-1)?.text).toContain("why?");
  expect([await reasons(world), pr.posted()]).toEqual([["turn_ended"], []]);
});

test("an event whose follower's directory is gone waits, and goes once that is mended", async () => {
  const { world, pr, session } = await followedPr();
  await session.sleep();
  const refusal = { error: "Its worktree is gone.", code: "worktree_marker_missing" };
  const mend = world.intercept(async (request, next) =>
    request.url.endsWith("/resume") ? Response.json(refusal, { status: 409 }) : next(request),
  );
  pr.comment("reviewer", "Hello.");
  await world.poll(10);
  expect(await world.events()).toMatchObject([
    { reason: "session_lost", detail: expect.stringContaining("worktree is gone") },
  ]);

  mend();
  await world.poll();
  expect(onlyPrompt(session)).toContain("Hello.");
});

test("a public question that meets a usage limit waits too, and is answered once", async () => {
  const { world, issue } = await publicThreads();
  reachLimit(world, 10 * MINUTE_MS);
  issue.comment("reviewer", "@maintainer why?");
  await world.poll(3);
  expect(await reasons(world)).toEqual(["usage_limit"]);

  recover(world);
  await world.poll(12);
  expect([await reasons(world), replies(issue)]).toEqual([["replied"], ["Done."]]);
});

test("replay tries a waiting public question at once, as a repeat", async () => {
  const { world, issue } = await publicThreads();
  reachLimit(world, HOUR_MS);
  issue.comment("reviewer", "@maintainer why?");
  await world.poll(5);
  recover(world);
  await replay(world);
  await world.poll(2);

  const areRepeats = world.daemon.agent.prompts().map(({ text }) => text.includes("is a repeat"));
  expect([areRepeats, replies(issue)]).toEqual([[false, true], ["Done."]]);
});

test("a channel's instructions go again after a first prompt that the model never dealt with", async () => {
  const { world, issue } = await publicThreads({ instructions: "Change no files." });
  for (const question of ["@maintainer why?", "@maintainer and how?"]) {
    reachLimit(world, 10 * MINUTE_MS);
    issue.comment("reviewer", question);
    await world.poll(3);
    recover(world);
    await world.poll(12);
  }

  const instructed = world.daemon.agent.prompts().map(({ text }) => text.includes("Change no"));
  expect(instructed).toEqual([true, true, false, false]);
});
