import { createWorld } from "@homeward/conformance/world";
import { expect, test } from "vitest";
import {
  followedPr,
  isPrompt,
  news,
  numbered,
  onlyPrompt,
  PUBLIC,
  pollFor,
  reasons,
  replayDead,
  replies,
} from "./story.fixture.ts";

// Failures that users of similar tools have reported, with comments and reviews.

test("after the agent exits and everything restarts, a review is one wake", async () => {
  const { world, pr, session } = await followedPr();
  await session.sleep();
  await world.restart();
  pr.review("reviewer", { verdict: "changes_requested", comments: [{ body: "A" }, { body: "B" }] });
  await world.poll(3);

  expect(news(session)).toEqual(["New review by @reviewer"]);
});

test("a delivered comment does not come again when comments are fetched after a push", async () => {
  const { world, pr, session } = await followedPr({ channel: { prWatchEvents: [] } });
  pr.comment("reviewer", "Please fix.");
  await world.poll();
  pr.push();
  await session.commentAs("maintainer", pr, "Fixed in the latest push.");
  await pollFor(world, 70);

  expect(onlyPrompt(session)).toContain("Please fix.");
});

test("of two comments under one login, only the person's is delivered", async () => {
  const { world, pr, session } = await followedPr();
  await session.commentAs("maintainer", pr, "I have pushed a fix.");
  pr.comment("maintainer", "Please also update the docs.");
  await world.poll(3);

  expect(onlyPrompt(session)).toContain("Please also update the docs.");
  expect(onlyPrompt(session)).not.toContain("I have pushed a fix.");
  expect(await reasons(world)).toEqual(["own_comment", "turn_ended"]);
});

test.each(["as one review", "one by one"])(
  "twelve findings that a bot posts %s are one prompt, and its edits wake nobody",
  async (how) => {
    const bot = "linter[bot]";
    const { world, pr, session } = await followedPr({ channel: { allowedBots: [bot] } });
    const status = pr.comment(bot, "Reviewing.");
    await world.poll();
    const findings = numbered(12, (n) => ({ body: `Finding ${n}.`, line: n }));
    const reviews = how === "one by one" ? findings.map((finding) => [finding]) : [findings];
    for (const comments of reviews) pr.review(bot, { comments });
    for (const percent of [25, 50, 100]) {
      status.edit(`Reviewed ${percent}%.`);
      await world.poll();
    }

    expect(onlyPrompt(session).match(/Finding \d+\./g)).toEqual(findings.map(({ body }) => body));
  },
);

test.each(["reviewer", "maintainer"])(
  "inline comments that the %s drafts arrive once, when they are submitted an hour later",
  async (login) => {
    const { world, pr, session } = await followedPr();
    const draft = pr.draftReview(login, { comments: [{ body: "Draft 1." }, { body: "Draft 2." }] });
    await pollFor(world, 30);
    pr.review("reviewer", { verdict: "approved", body: "A later review." });
    await pollFor(world, 30);
    expect(onlyPrompt(session)).not.toContain("Draft");

    draft.submit();
    await world.poll(3);
    expect(
      session
        .received()
        .join()
        .match(/Draft \d/g),
    ).toEqual(["Draft 1", "Draft 2"]);
  },
);

test("a PR's 101st review and a thread's 101st reply are both delivered", async () => {
  const world = await createWorld();
  const pr = world.openPull();
  const [thread] = pr.review("reviewer", { comments: [{ body: "A long thread." }] }).threads;
  numbered(100, (n) => thread!.reply("reviewer", `Reply ${n}.`));
  await world.poll();
  const session = await world.startSession();
  await session.bind(pr);
  await world.poll();

  thread!.reply("reviewer", "Reply 101.");
  pr.review("reviewer", { verdict: "approved", body: "The latest review." });
  await world.poll(3);
  expect(session.received()).toEqual([
    expect.stringContaining("Reply 101."),
    expect.stringContaining("The latest review."),
  ]);
});

test("a deleted session gives way to the next follower, and the last one to the fallback", async () => {
  const {
    world,
    pr,
    session: older,
  } = await followedPr({ channel: PUBLIC, pull: { author: "reviewer" } });
  const newer = await world.startSession();
  await newer.bind(pr);
  await world.poll();
  const stop = world.intercept(async (request, next) => {
    if (isPrompt(request)) {
      stop();
      await newer.delete();
    }
    return next(request);
  });
  pr.comment("reviewer", "@maintainer first.");
  await world.poll(2);
  expect(onlyPrompt(older)).toContain("first.");

  await older.delete();
  pr.comment("reviewer", "@maintainer second.");
  await world.poll(3);
  expect(replies(pr)).toEqual(["Done."]);
});

test("feedback whose turn ends in an error is not marked handled, and can be replayed", async () => {
  const { world, pr, session } = await followedPr();
  world.daemon.agent.on("Please fix.", { kind: "exit", code: 1 });
  pr.comment("reviewer", "Please fix.");
  await world.poll(3);
  expect(await world.events()).toMatchObject([{ state: "dead", reason: "turn_failed" }]);

  world.daemon.agent.on("Please fix.", { kind: "reply", text: "Fixed." });
  await replayDead(world);
  await world.poll(3);
  expect(await world.events()).toMatchObject([{ reason: "turn_ended", generation: 2 }]);
  expect(session.received()).toHaveLength(2);
});

test("a comment between the binding and the first poll is delivered, and an earlier one is not", async () => {
  const world = await createWorld();
  const pr = world.openPull();
  pr.comment("reviewer", "From before.");
  const session = await world.startSession();
  await session.bind(pr);
  pr.comment("reviewer", "From after.");
  await world.poll(2);

  expect(onlyPrompt(session).match(/From \w+/g)).toEqual(["From after"]);
});

test("a reply in a thread that was delivered and then resolved is one prompt", async () => {
  const { world, pr, session } = await followedPr();
  const [thread] = pr.review("reviewer", { comments: [{ body: "Off by one." }] }).threads;
  await world.poll();
  thread!.resolve();
  await world.poll();
  thread!.reply("reviewer", "It is still off by one.");
  await world.poll(3);

  expect(session.received()).toEqual([
    expect.stringContaining("Off by one."),
    expect.stringContaining("It is still off by one."),
  ]);
});

test("a thread that is resolved before it is seen wakes nobody, until somebody adds to it", async () => {
  const { world, pr, session } = await followedPr();
  const [thread] = pr.review("reviewer", { comments: [{ body: "Off by one?" }] }).threads;
  thread!.reply("reviewer", "No, my mistake.");
  thread!.resolve();
  await world.poll(2);
  expect(await reasons(world)).toEqual(["thread_resolved", "thread_resolved"]);

  thread!.reply("reviewer", "It is, after all.");
  await world.poll(2);
  expect(onlyPrompt(session)).toMatch(/Off by one\?.*It is, after all\./s);
});

test("a review that a bot edits into its placeholder comes once, and an unseen edit not at all", async () => {
  const { world, pr, session } = await followedPr({ channel: { allowedBots: ["helper"] } });
  const comment = pr.comment("helper[bot]", "Review in progress. This may take a few minutes.");
  await world.poll(18);
  comment.edit("The cache is never emptied.\n<!-- run 1 -->");
  await world.poll(2);
  comment.edit("The cache  is never emptied.\r\n\r\n<!-- run 2 -->");
  await world.poll(2);
  await world.restart();
  await pollFor(world, 70);

  expect(onlyPrompt(session)).toContain("The cache is never emptied.");
  expect(await reasons(world)).toEqual(["status_note", "turn_ended"]);
});

test("a bot's six status notes wake nobody, and the first CI failure is delivered", async () => {
  const { world, pr, session } = await followedPr({ channel: { allowedBots: ["helper"] } });
  for (const note of numbered(6, (n) =>
    n % 2 ? "Review queued." : "Review skipped: draft detected.",
  )) {
    pr.comment("helper[bot]", note);
    await world.poll();
  }
  expect((await world.status()).prs).toMatchObject([{ autoWakes: 0 }]);
  pr.failCheck("lint");
  await world.poll();

  expect(news(session)).toEqual(["CI failed"]);
});

test("notes in words that we do not know can pause a PR, but not its first CI failure", async () => {
  const { world, pr, session } = await followedPr({ channel: { allowedBots: ["helper"] } });
  for (const note of numbered(6, (n) => `In der Warteschlange, Platz ${n}.`)) {
    pr.comment("helper[bot]", note);
    await world.poll();
  }
  pr.failCheck("lint");
  await world.poll();
  pr.failCheck("unit");
  await world.poll();

  expect(news(session).slice(5)).toEqual(["CI failed"]);
  expect((await reasons(world)).slice(5)).toEqual(["paused", "turn_ended", "paused"]);
});
