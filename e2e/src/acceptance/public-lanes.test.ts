import type { World } from "@homeward/conformance/world";
import { describe, expect, test } from "vitest";
import {
  allow,
  channelStatus,
  followedPr,
  isUnread,
  PUBLIC,
  pollFor,
  publicPrompts,
  publicThreads,
  reasons,
  replies,
} from "./story.fixture.ts";

/** For each public prompt, the words in capitals that it quotes. */
const quoted = (world: World) =>
  publicPrompts(world).map(({ text }) => text.match(/\b[A-Z]{3,}\b/g));

describe("lanes by reason", () => {
  test("a mention takes only the comments that hold it, though the reason sticks", async () => {
    const { world, issue } = await publicThreads({ requireMention: false });
    await world.poll(3);
    const before = publicPrompts(world).length;
    issue.comment("reviewer", "@maintainer ONE");
    issue.comment("reviewer", "TWO");
    await world.poll(2);
    issue.comment("reviewer", "THREE");
    issue.comment("reviewer", "FOUR @Maintainer");
    await world.poll(3);

    expect(quoted(world).slice(before)).toEqual([["ONE"], ["FOUR"]]);
  });

  test("a mention counts in a description and in an inline comment too", async () => {
    const { world, pr, repository } = await publicThreads();
    repository.openIssue({ author: "reviewer", body: "@maintainer ONE" });
    await world.poll(2);
    pr.review("reviewer", { comments: [{ body: "@maintainer TWO" }] });
    await world.poll(3);

    expect(quoted(world)).toEqual([["ONE"], ["TWO"]]);
  });

  test("a review request and an assignment trigger directly, with the description", async () => {
    const { world, repository } = await publicThreads();
    const pr = repository.openPull({ author: "reviewer", body: "ONE" });
    pr.requestReview("reviewer");
    await world.poll(2);
    const issue = repository.openIssue({ author: "reviewer", body: "TWO, for @maintainer" });
    issue.assign("reviewer");
    issue.assign("reviewer", "somebody-else");
    await world.poll(3);

    expect(quoted(world)).toEqual([["ONE"], ["TWO"]]);
    expect((await world.events()).map(({ kind }) => kind)).toEqual([
      "review_requested",
      "assigned",
    ]);
    expect([replies(pr), replies(issue)]).toEqual([["Done."], ["Done."]]);
  });

  test("a mention in a description is answered when the assignment that came with it is not", async () => {
    const { world, repository } = await publicThreads();
    repository.openIssue({ author: "reviewer", body: "@maintainer ONE" }).assign("triage[bot]");
    await world.poll(3);

    expect(quoted(world)).toEqual([["ONE"]]);
  });

  test("comments on a thread that we opened, or commented on, make one batch", async () => {
    const { world, issue, repository } = await publicThreads();
    issue.comment("maintainer", "Looking.");
    for (const subject of [repository.openIssue(), issue]) {
      subject.comment("reviewer", "ONE");
      subject.comment("reviewer", "TWO");
    }
    await world.poll(3);

    expect(quoted(world)).toEqual([
      ["ONE", "TWO"],
      ["ONE", "TWO"],
    ]);
  });

  test("any other reason sends each comment, once no mention is required", async () => {
    const { world, repository } = await publicThreads({
      groups: { "*": { requireMention: false } },
    });
    const issue = repository.openIssue({ author: "reviewer" });
    issue.comment("reviewer", "ONE");
    issue.comment("reviewer", "TWO");
    await world.poll(3);

    expect(quoted(world)).toEqual([["ONE"], ["TWO"]]);
  });

  test("requireMention: true holds on our own threads too", async () => {
    const { world, repository } = await publicThreads({ requireMention: true });
    repository.openIssue().comment("reviewer", "ONE");
    await world.poll(3);

    expect(quoted(world)).toEqual([]);
  });

  test("reasonFilter leaves other reasons unanswered and unread", async () => {
    const { world, pr, issue } = await publicThreads({ reasonFilter: ["mention"] });
    pr.requestReview("reviewer");
    issue.comment("reviewer", "@maintainer ONE");
    await world.poll(3);

    expect(quoted(world)).toEqual([["ONE"]]);
    expect(isUnread(world, pr)).toBe(true);
  });
});

describe("gates", () => {
  test("groupPolicy: allowlist answers only in the repositories under groups", async () => {
    const groups = { "Acme/Widgets": {} };
    const { world, issue } = await publicThreads({ groupPolicy: "allowlist", groups });
    const elsewhere = world.github.repository("other/place").openIssue();
    for (const subject of [issue, elsewhere]) subject.comment("reviewer", "@maintainer why?");
    await world.poll(3);

    expect([replies(issue), replies(elsewhere)]).toEqual([["Done."], []]);
    expect(isUnread(world, elsewhere)).toBe(true);
  });

  test("groupPolicy: pairing keeps a repository's mentions until it is allowed", async () => {
    const { world, issue } = await publicThreads({ groupPolicy: "pairing" });
    issue.comment("reviewer", "@maintainer why?");
    await pollFor(world, 30);
    expect((await channelStatus(world)).waitingSenders).toMatchObject([{ sender: "acme/widgets" }]);
    expect(issue.posted()).toEqual([]);

    await allow(world, "acme/widgets");
    await world.poll(3);
    expect(replies(issue)).toEqual(["Done."]);
  });

  test("senderPolicy: pairing keeps a sender's words until they are allowed", async () => {
    const { world, issue } = await publicThreads({ senderPolicy: "pairing" });
    issue.comment("outsider", "@maintainer ONE");
    await world.poll(3);
    expect((await channelStatus(world)).waitingSenders).toMatchObject([{ sender: "outsider" }]);
    expect(quoted(world)).toEqual([]);

    await allow(world, "@Outsider");
    await world.poll(3);
    expect(replies(issue)).toEqual(["Done."]);
  });

  test("a refused sender's mention reaches no agent, and gets no reaction", async () => {
    const { world, issue } = await publicThreads();
    issue.comment("outsider", "@maintainer ONE");
    await world.poll(3);

    expect(await reasons(world)).toEqual(["sender_refused"]);
    expect(world.daemon.agent.prompts()).toEqual([]);
    expect(world.github.exchanges.map(({ operation }) => operation)).not.toContain("AddEyes");
  });

  test("a writer's request does not carry a refused author's title or description", async () => {
    const { world, repository } = await publicThreads();
    repository
      .openPull({ author: "outsider", title: "ONE", body: "TWO" })
      .requestReview("reviewer");
    await world.poll(3);

    expect(quoted(world)).toEqual([null]);
  });

  test("a writer's reply in a thread does not carry what a refused sender said before it", async () => {
    const { world, pr } = await publicThreads();
    const review = pr.review("outsider", { comments: [{ body: "ONE" }] });
    review.threads[0]!.reply("reviewer", "@maintainer TWO");
    await world.poll(3);

    expect(quoted(world)).toEqual([["TWO"]]);
  });

  test("senderPolicy: open admits anyone in public, but only writers to a bound session", async () => {
    const { world, pr, session, repository } = await followedPr({
      channel: { ...PUBLIC, senderPolicy: "open" },
    });
    const issue = repository.openIssue();
    for (const subject of [pr, issue]) subject.comment("outsider", "@maintainer why?");
    await world.poll(3);

    expect(session.received()).toEqual([]);
    expect([replies(pr), replies(issue)]).toEqual([[], ["Done."]]);
  });
});
