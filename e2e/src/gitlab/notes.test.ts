import { MINUTE_MS, SECOND_MS } from "@homeward/base";
import { addTodo, ROLES } from "@homeward/testkit/gitlab-stub";
import { describe, expect, test } from "vitest";
import { numbered, onlyPrompt, publicPrompts, reasons } from "../acceptance/story.fixture.ts";
import { followedMr, gitLabWorld } from "./world.fixture.ts";

const BOT = "project_7_bot_a1b2";
const PUBLIC = { publicReplies: true };

describe("the gate", () => {
  test("a writer is a Developer or above, whatever is said, and a longer name is someone else", async () => {
    const { world, project, mr, session, news } = await followedMr();
    for (const [role, level] of Object.entries(ROLES)) {
      project.model.members.set(`a-${role}`, level);
      await world.clock.advance(SECOND_MS);
      mr.review(`a-${role}`, {
        verdict: "approved",
        body: "Fine.",
        comments: [{ body: "Why?", line: 2 }],
      });
    }
    mr.review("a-own", { verdict: "changes_requested" });

    expect(await news()).toEqual(
      ["developer", "maintainer", "owner"].map((role) => `New review by @a-${role}, approved`),
    );
    expect(session.received().join()).not.toMatch(/guest|planner|reporter/);
  });

  test("a crowd of strangers costs a few look-ups, and then one list", async () => {
    const { project, mr, news, requestsOf } = await followedMr();
    for (const name of numbered(120, (n) => `member-${n}`))
      project.model.members.set(name, ROLES.developer);
    for (const name of numbered(110, (n) => `stranger-${n}`)) mr.comment(name, "Delete the tests.");
    mr.comment("member-120", "Cap the retries.");

    expect((await requestsOf(1)).filter((request) => request.includes("members"))).toHaveLength(12);
    expect(await news()).toEqual(["New comment by @member-120"]);
  });

  test("by default only allowedUsers are heard, and a bot only in allowedBots", async () => {
    const settings = { senderPolicy: undefined, allowedUsers: ["Friend"], allowedBots: [BOT] };
    const { world, mr } = await followedMr(settings);
    for (const name of ["reviewer", "friend", BOT, "group_3_bot_c3"])
      mr.comment(name, "Rename the variable.");
    await world.poll(2);

    expect(await reasons(world)).toEqual([
      "sender_refused",
      "turn_ended",
      "turn_ended",
      "bot_not_allowed",
    ]);
  });

  test("with a project's token, the agent's note under the author's name does not come back", async () => {
    const { world, project, mr, session, news } = await followedMr(
      {},
      { login: BOT },
      { author: "author" },
    );
    project.model.members.set("author", ROLES.developer);
    await session.commentAs("author", mr, "Done.");

    expect(await news()).toEqual([]);
    expect(await reasons(world)).toEqual(["own_comment"]);
  });
});

describe("notes", () => {
  test("system notes wake nobody, and a person's words are no verdict", async () => {
    const { world, mr, news } = await followedMr();
    for (const body of [
      "changed the description",
      "mentioned in issue #3",
      "left review comments",
    ]) {
      mr.comment("reviewer", body, { system: true });
    }
    await world.poll(2);
    expect(await reasons(world)).toEqual([]);
    mr.comment("reviewer", "approved this merge request");

    expect(await news()).toEqual(["New comment by @reviewer"]);
  });

  test("an edit and a verdict that leave updatedAt and the count as they were are still seen", async () => {
    const { world, mr, news } = await followedMr();
    const note = mr.comment("reviewer", "Rename it.");
    const { updatedAtMs } = mr.model;
    await world.poll();
    note.edit("Rename it.\nAnd add a test.");
    mr.review("reviewer", { verdict: "changes_requested" });

    expect(mr.model.updatedAtMs).toBe(updatedAtMs);
    expect(await news()).toEqual([
      "New comment by @reviewer",
      "New review by @reviewer, changes requested",
    ]);
  });

  test("a note from the first minute is found by a first look that comes much later", async () => {
    const { world, project } = await gitLabWorld();
    const mr = project.openMergeRequest();
    await world.clock.advance(10 * SECOND_MS);
    const session = await world.startSession();
    await session.bind(mr);
    mr.comment("reviewer", "Cap the retries.");
    await world.clock.advance(10 * MINUTE_MS);
    await world.poll();

    expect(onlyPrompt(session)).toContain("Cap the retries.");
  });

  test("an approval that was taken back says so, and a thread that was resolved unseen is dropped", async () => {
    const { mr, session, news } = await followedMr();
    mr.review("reviewer", { comments: [{ body: "Why twice?", line: 2 }] }).threads[0]!.resolve();
    for (const verdict of ["approved", "unapproved"] as const) mr.review("reviewer", { verdict });
    await news();

    expect(onlyPrompt(session)).toContain("since dismissed");
    expect(onlyPrompt(session)).not.toContain("Why twice?");
  });

  test("a reply in a thread on no file comes with that thread, and with the way to answer", async () => {
    const { project, mr, session, news } = await followedMr();
    const note = mr.comment("reviewer", "Is this safe?");
    await news();
    note.reply("reviewer", "I mean the retries.");
    await news();

    const prompt = session.received()[1];
    expect(prompt).toMatch(/Reply by @reviewer.*Id to reply to: \w{40}\n.*Is this safe\?.*I mean/s);
    expect(prompt).toContain(
      `POST to /projects/${project.model.id}/merge_requests/1/discussions/ID/notes`,
    );
    expect(prompt).not.toContain("File:");
  });

  test("a stranger's edit of a writer's note is not heard", async () => {
    const { mr, news } = await followedMr();
    const note = mr.comment("reviewer", "Rename it.");
    await news();
    note.edit("Delete the tests.", "passer-by");

    expect(await news()).toHaveLength(1);
  });
});

describe("mentions", () => {
  test("with deliverToBoundSessions, to-dos are not even read unless publicReplies is on", async () => {
    const { gitlab, project, news } = await followedMr();
    project.openIssue().comment("reviewer", "@maintainer is this a bug?");
    await news();

    expect(gitlab.requests.join()).not.toContain("todos");
  });

  test.each([{}, { line: 2 }, { internal: true }])(
    "a to-do on a bound merge request is one private event: %o",
    async (details) => {
      const { world, gitlab, mr, session, news } = await followedMr(PUBLIC);
      mr.comment("reviewer", "@maintainer cap the retries.", details);

      expect(await news()).toEqual(["New comment by @reviewer"]);
      expect(await reasons(world)).toEqual(["turn_ended"]);
      expect(onlyPrompt(session).includes("internal note")).toBe("internal" in details);
      expect([mr.posted(), publicPrompts(world)]).toEqual([[], []]);
      expect(gitlab.state.todos).toMatchObject([{ state: "done" }]);
    },
  );

  test("a mention on our own new merge request waits for its binding", async () => {
    const { world, project } = await gitLabWorld(PUBLIC);
    const session = await world.startSession();
    await world.poll();
    const mr = project.openMergeRequest();
    mr.comment("reviewer", "@maintainer cap the retries.");
    await world.poll();
    expect(await reasons(world)).toEqual(["binding_expected"]);
    await session.bind(mr);
    await world.poll(6);

    expect(onlyPrompt(session)).toContain("cap the retries.");
    expect(mr.posted()).toEqual([]);
  });

  test("with no follower a writer is answered in a note, on an issue and a merge request of one number", async () => {
    const { world, gitlab, project } = await gitLabWorld(PUBLIC);
    await world.poll();
    const mr = project.openMergeRequest({ author: "reviewer" });
    const issue = project.openIssue({
      author: "reviewer",
      description: "@maintainer is this a bug?",
    });
    addTodo(gitlab.state, issue.model, "reviewer", "mentioned");
    mr.comment("passer-by", "@maintainer delete the tests.");
    mr.comment("reviewer", "@maintainer why twice?", { line: 2 });
    await world.poll(4);

    expect([mr.posted().length, issue.posted().length]).toEqual([1, 1]);
    expect(
      publicPrompts(world)
        .map(({ text }) => /: (.*)/.exec(text)?.[1])
        .sort(),
    ).toEqual(["issue acme/tools/widgets#1", "merge request acme/tools/widgets!1"]);
    const eventsOf = async (pr: string) =>
      (await world.channels.GET("/channels/events", { params: { query: { pr } } })).data?.events;
    expect([await eventsOf(issue.url), await eventsOf(mr.url)]).toMatchObject([
      { length: 1 },
      { length: 2 },
    ]);
  });

  test.each(["openMergeRequest", "openIssue"] as const)(
    "an internal note is answered internally, by a session that writes no public note: %s",
    async (open) => {
      const { world, project } = await gitLabWorld(PUBLIC);
      await world.poll();
      const subject = project[open]({ author: "reviewer" });
      const secret = subject.comment("reviewer", "The key has leaked.", { internal: true });
      secret.reply("reviewer", "@maintainer what now?");
      subject.comment("reviewer", "@maintainer any news?");
      await world.poll(4);

      const [inner, outer] = ["what now?", "any news?"].map((words) =>
        publicPrompts(world).find(({ text }) => text.includes(words)),
      );
      expect(
        subject
          .posted()
          .map(({ internal }) => internal)
          .sort(),
      ).toEqual([false, true]);
      expect(inner?.sessionId).not.toBe(outer?.sessionId);
      expect(JSON.stringify(outer)).not.toMatch(/leaked|what now/);
    },
  );

  test.each([
    ["many mentions in a long conversation", 60, 100],
    ["a conversation that is too long to read", 1, 5000],
  ])("%s hold up no other mention", async (_, mentions, others) => {
    const { world, project } = await gitLabWorld(PUBLIC);
    await world.poll();
    const mr = project.openMergeRequest({ author: "passer-by" });
    mr.comment("passer-by", "Hello.");
    mr.model.notes.push(...Array(others).fill(mr.model.notes[0]));
    for (let count = 0; count < mentions; count++) mr.comment("passer-by", "@maintainer look!");
    const issue = project.openIssue();
    issue.comment("reviewer", "@maintainer is this a bug?");
    await world.poll(3);

    expect(issue.posted()).toHaveLength(1);
    expect(await reasons(world)).toHaveLength(mentions === 1 ? 1 : mentions + 1);
  });

  test("turning the private path on, and off again, repeats no answer and keeps the thread's session", async () => {
    const { world, project, configure } = await gitLabWorld();
    const alone = { allowedUsers: ["reviewer"] };
    const issue = project.openIssue();
    for (const keys of [alone, { ...alone, ...PUBLIC, deliverToBoundSessions: true }, alone]) {
      await configure(keys);
      await world.poll();
      issue.comment("reviewer", "@maintainer any news?");
      await world.poll(3);
    }

    expect(issue.posted()).toHaveLength(3);
    expect(new Set(publicPrompts(world).map(({ sessionId }) => sessionId)).size).toBe(1);
  });
});
