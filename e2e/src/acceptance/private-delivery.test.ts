import { createWorld } from "@homeward/conformance/world";
import { expect, test } from "vitest";
import {
  followedPr,
  news,
  onlyPrompt,
  PUBLIC,
  publicPrompts,
  reasons,
  replies,
  requestsDuring,
} from "./story.fixture.ts";

test("a comment on a bound PR reaches its session alone, and the reply is not posted", async () => {
  const { world, pr, session } = await followedPr({ channel: PUBLIC });
  const comment = pr.comment("reviewer", "@maintainer please add a test.");
  await world.poll(3);

  for (const fact of ["@reviewer", "please add a test.", comment.url, pr.head]) {
    expect(onlyPrompt(session)).toContain(fact);
  }
  expect(publicPrompts(world)).toEqual([]);
  expect(pr.posted()).toEqual([]);
  expect(await reasons(world)).toEqual(["turn_ended"]);
});

test("an event is a prompt in the session's own conversation, which no channel takes over", async () => {
  const { world, pr, session } = await followedPr({ channel: PUBLIC });
  await session.type("Remember the plan.");
  pr.comment("reviewer", "@maintainer why?");
  await world.poll(2);
  await session.type("Say something private.");
  await world.poll(2);

  const relayed = world.daemon.agent.prompts().find(({ text }) => text.includes("why?"));
  expect(relayed?.history).toContain("Remember the plan.");
  expect(pr.posted()).toEqual([]);
});

test("each transition is one prompt, and a restart fires none again", async () => {
  const { world, pr, session } = await followedPr();
  const mend = () => [pr.resolveConflict(), pr.push()];
  for (const change of [() => pr.failCheck("lint"), pr.conflict, mend, pr.merge]) {
    change();
    await world.poll(2);
    await world.restart();
    await world.poll(2);
  }

  expect(news(session)).toEqual(["CI failed", "Merge conflict", "New head", "PR merged"]);
});

test("a conflict or a close that recurs fires again", async () => {
  const { world, pr, session } = await followedPr();
  for (const change of [
    pr.conflict,
    pr.resolveConflict,
    pr.conflict,
    pr.resolveConflict,
    pr.close,
    pr.reopen,
    pr.close,
  ]) {
    change();
    await world.poll(2);
  }

  const closed = "PR closed without merging";
  expect(news(session)).toEqual(["Merge conflict", "Merge conflict", closed, closed]);
});

test("a job fails once for each head, while a return to an earlier head is a new push", async () => {
  const { world, pr, session } = await followedPr();
  const firstHead = pr.head;
  const fail = () => pr.failCheck("lint");
  for (const change of [
    fail,
    () => pr.startCheck("lint"),
    fail,
    () => pr.push(),
    fail,
    () => pr.push(firstHead),
  ]) {
    change();
    await world.poll(2);
  }

  expect(news(session)).toEqual(["CI failed", "New head", "CI failed", "New head"]);
});

test("a settled head whose re-run turns red is caught at the next poll", async () => {
  const { world, pr, session } = await followedPr();
  pr.passCheck("lint");
  await world.poll(15);
  pr.failCheck("lint");
  await world.poll();

  expect(news(session)).toEqual(["CI failed"]);
});

test("watching needs no webhook, and costs no turn until something changes", async () => {
  const { world, pr, session } = await followedPr();
  const requests = await requestsDuring(world, () => world.poll(10));
  expect(requests).toHaveLength(10);
  expect(session.received()).toEqual([]);

  pr.conflict();
  await world.poll(2);
  expect(news(session)).toEqual(["Merge conflict"]);
});

test("the daemon's reverse lookup finds a follower in any workspace", async () => {
  const world = await createWorld();
  const pr = world.openPull();
  const session = await world.startSession({ cwd: world.daemon.otherWorkspace });
  await session.bind(pr);
  pr.comment("reviewer", "Hello.");
  await world.poll();

  expect(onlyPrompt(session)).toContain("Hello.");
});

test("only the most recently active follower gets an event, and getting one is no activity", async () => {
  const { world, pr, session: older } = await followedPr();
  const other = world.openPull();
  await older.bind(other);
  const newer = await world.startSession();
  await newer.bind(pr);
  await world.poll();

  other.comment("reviewer", "For the older.");
  await world.poll();
  pr.comment("reviewer", "For the newer.");
  await world.poll();

  expect(onlyPrompt(older)).toContain("For the older.");
  expect(onlyPrompt(newer)).toContain("For the newer.");
});

test("a channel's session is never a candidate, even when it has bound the PR", async () => {
  const world = await createWorld({ channel: PUBLIC });
  const pr = world.openPull({ author: "reviewer" });
  const session = await world.startSession({ sourceType: "channel" });
  await session.bind(pr);
  await world.poll();
  pr.failCheck("lint");
  pr.comment("reviewer", "@maintainer why?");
  await world.poll(3);

  expect(session.received()).toEqual([]);
  expect(replies(pr)).toEqual(["Done."]);
});

test("with everything left at its default, GitHub is not called and nobody is prompted", async () => {
  const channel = { deliverToBoundSessions: undefined, prWatchEvents: undefined };
  const { world, pr, session } = await followedPr({ channel });
  pr.comment("reviewer", "@maintainer hello.");
  pr.failCheck("lint");
  await world.poll(3);

  expect(world.github.exchanges).toEqual([]);
  expect(session.received()).toEqual([]);
});

test("watch events and public replies are each opt-in, and cost no request while off", async () => {
  const { world, pr, session } = await followedPr({ channel: { prWatchEvents: undefined } });
  pr.comment("reviewer", "@maintainer hello.");
  pr.failCheck("lint");
  pr.conflict();
  await world.poll(3);

  expect(news(session)).toEqual(["New comment by @reviewer"]);
  const asked = world.github.exchanges.map(({ operation, path }) => operation ?? path);
  expect(asked.filter((what) => /Check|notifications|actions/.test(what))).toEqual([]);
});

test("with no bound PR, private delivery calls GitHub for nothing", async () => {
  const world = await createWorld();
  await world.poll();

  expect(await requestsDuring(world, () => world.poll(3))).toEqual([]);
});

test("a dormant session is woken instead of falling back, and is not left pinned", async () => {
  const { world, pr, session } = await followedPr({ channel: PUBLIC });
  await world.restart();
  pr.comment("reviewer", "@maintainer are you there?");
  await world.poll(3);

  expect(onlyPrompt(session)).toContain("are you there?");
  expect(pr.posted()).toEqual([]);
  expect(world.daemon.agent.running()).toEqual([]);
});
