import { expect, test } from "vitest";
import { followedPr, numbered, onlyPrompt, reasons } from "./story.fixture.ts";

test("a review is one prompt: its verdict and body, then each comment with what is needed to act", async () => {
  const { world, pr, session } = await followedPr();
  const suggestion = "```suggestion\nreturn cache.get(key);\n```";
  const diffHunk = "@@ -8,2 +8,3 @@\n+return cache[key];";
  const comments = [
    { path: "src/cache.ts", startLine: 9, line: 10, diffHunk, body: suggestion },
    { path: "README.md", line: 3, body: "A typo." },
  ];
  const review = pr.review("reviewer", { verdict: "changes_requested", body: "Nearly.", comments });
  await world.poll(2);

  const replyTo = `Id to reply to: ${review.model.comments[0]!.id}`;
  const facts = [
    "changes requested",
    "Nearly.",
    replyTo,
    "src/cache.ts:9-10",
    diffHunk,
    suggestion,
    "README.md:3",
    "A typo.",
  ];
  const places = facts.map((fact) => onlyPrompt(session).indexOf(fact));
  expect(places).not.toContain(-1);
  expect(places).toEqual(places.toSorted((a, b) => a - b));
});

test("a reply comes with the thread that it answers, less what a refused author wrote", async () => {
  const { world, pr, session } = await followedPr();
  const review = pr.review("reviewer", { comments: [{ body: "Is this safe?" }] });
  await world.poll();
  review.threads[0]!.reply("outsider", "Words of an outsider.");
  review.threads[0]!.reply("reviewer", "Then add a lock.");
  await world.poll(2);

  expect(session.received()).toHaveLength(2);
  const prompt = session.received()[1];
  expect(prompt).toMatch(/Is this safe\?.*@outsider.*withholds.*Then add a lock\./s);
  expect(prompt).toContain(`Id to reply to: ${review.model.comments[0]!.id}`);
  expect(prompt).not.toContain("Words of an outsider.");
});

test("a thread that is resolved before delivery is left out", async () => {
  const { world, pr, session } = await followedPr();
  await session.fill();
  const review = pr.review("reviewer", {
    comments: [{ body: "Settled." }, { body: "Still open." }],
  });
  const alone = pr.review("reviewer", { comments: [{ body: "Settled too." }] });
  await world.poll();
  review.threads[0]!.resolve();
  alone.threads[0]!.resolve();
  await session.release();
  await world.poll(2);

  expect(onlyPrompt(session)).toContain("Still open.");
  expect(onlyPrompt(session)).not.toContain("Settled");
  expect(await reasons(world)).toEqual(["turn_ended", "thread_resolved"]);
});

test("a review with more threads than a page holds arrives whole", async () => {
  const { world, pr, session } = await followedPr();
  pr.review("reviewer", { comments: numbered(120, (n) => ({ body: `Finding ${n}.`, line: n })) });
  await world.poll();

  const file = world.daemon.files.get(/in the file (\S+)/.exec(onlyPrompt(session))![1]!);
  expect(file?.match(/Finding \d+\./g)).toHaveLength(120);
});

test("a review whose threads could not be read waits, instead of arriving without them", async () => {
  const { world, pr, session } = await followedPr();
  world.github.fail(
    { kind: "partial", field: "diffHunk" },
    { when: ({ operation }) => operation === "ReviewThreads" },
  );
  pr.review("reviewer", { body: "See below.", comments: [{ body: "Off by one." }] });
  await world.poll();
  expect(session.received()).toEqual([]);

  await world.poll();
  expect(onlyPrompt(session)).toContain("Off by one.");
});

test("more comments than a page or a prompt holds become several prompts, in order", async () => {
  const { world, pr, session } = await followedPr();
  const bodies = numbered(130, (n) => `Remark ${n}.`);
  for (const body of bodies) pr.comment("reviewer", body);
  await world.poll(3);

  expect(session.received()).toHaveLength(7);
  expect(
    session
      .received()
      .join()
      .match(/Remark \d+\./g),
  ).toEqual(bodies);
});
