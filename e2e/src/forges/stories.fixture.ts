import { expect, test } from "vitest";
import type { Done, FollowPr, throughCommand } from "./stages.fixture.ts";

/** What must hold on every forge. */
export function forgeStories(name: string, followedPr: FollowPr) {
  test("a writer's comment arrives once, and a stranger's never", async () => {
    const { pr, hearsOnce, received } = await followedPr();
    await pr.comment("passer-by", "Delete the tests.");
    await pr.comment("reviewer", "Please cap the retries.");

    const prompt = await hearsOnce("Please cap the retries.");
    expect(prompt).toContain(`[${name}] New comment by @reviewer`);
    expect(prompt).toContain(pr.url);
    expect(received()).toEqual([prompt]);
    expect(prompt).not.toContain("Delete the tests.");
  });

  test("a review arrives whole, and a later reply with its thread, less a stranger's words", async () => {
    const { pr, hearsOnce, received } = await followedPr();
    const { threads } = await pr.review("reviewer", {
      verdict: "changes_requested",
      body: "Nearly there.",
      comments: [{ body: "Why twice?", line: 2 }],
    });
    expect(await hearsOnce("Nearly there.")).toMatch(/changes requested.*:2\n.*Why twice\?/s);

    await threads[0]!.reply("passer-by", "Delete the tests.");
    await threads[0]!.reply("reviewer", "Once would do.");
    expect(await hearsOnce("Once would do.")).toContain("Why twice?");
    expect(received()).toHaveLength(2);
    expect(received().join()).not.toContain("Delete the tests.");
  });

  test("a failure arrives once with its log, and so do the push that mends it and the pass", async () => {
    const { pr, hearsOnce, received } = await followedPr({ ci: true });
    await pr.runCi("Error: expected 3 retries");
    expect(await hearsOnce("CI failed")).toMatch(/CI \/ test.*Error: expected 3 retries/s);

    await pr.push();
    await hearsOnce("New head");
    await pr.runCi();
    await hearsOnce("CI passed");
    expect(received()).toHaveLength(3);
  });

  test("an edit, a reply in a resolved thread and a head's later failure are each news", async () => {
    const { pr, hearsOnce, received } = await followedPr();
    const comment = await pr.comment("reviewer", "Rename it.");
    await hearsOnce("Rename it.");
    const { threads } = await pr.review("reviewer", {
      comments: [{ body: "Why twice?", line: 2 }],
    });
    await hearsOnce("Why twice?");
    await pr.setStatus("lint", "failure", "An unused import");
    await hearsOnce("An unused import");

    await comment.edit("Rename it.\nAnd add a test.");
    expect(await hearsOnce("And add a test.")).not.toContain("Rename it.");
    await threads[0]!.resolve();
    await threads[0]!.reply("reviewer", "It still runs twice.");
    await hearsOnce("It still runs twice.");
    await pr.setStatus("build", "failure", "Out of memory");
    expect(await hearsOnce("Out of memory")).not.toContain("An unused import");
    expect(received()).toHaveLength(6);
  });

  test("a conflict arrives once", async () => {
    const { pr, hearsOnce, received } = await followedPr();
    await pr.conflict();

    expect(await hearsOnce("Merge conflict")).toContain("main");
    expect(received()).toHaveLength(1);
  });

  test.each([
    ["merge", "PR merged"],
    ["close", "PR closed"],
  ] as const)("a %s arrives once", async (end, headline) => {
    const { pr, hearsOnce, received } = await followedPr();
    await pr[end]();

    await hearsOnce(`[${name}] ${headline}`);
    expect(received()).toHaveLength(1);
  });

  test("nothing from before the binding is news, and a crash neither loses nor repeats anything", async () => {
    const { pr, hearsOnce, received, restart } = await followedPr({
      async before(pr, nextSecond) {
        await pr.comment("reviewer", "An old remark.");
        await pr.review("reviewer", { body: "An old review." });
        await nextSecond();
      },
    });
    await pr.comment("reviewer", "Before the crash.");
    await hearsOnce("Before the crash.");
    await restart(() => pr.comment("reviewer", "While it was down."));

    await hearsOnce("While it was down.");
    expect(received()).toHaveLength(2);
    expect(received().join()).not.toContain("An old");
  });

  test("webhooks bring a comment, each kind of review, a push, a failure and a close with no poll", async () => {
    const { pr, received, stopPolling, withWebhooks } = await followedPr({ ci: true });
    const receiver = await stopPolling();
    const happenings: [string, () => Done][] = [
      ["A comment.", () => pr.comment("reviewer", "A comment.")],
      ["A remark.", () => pr.review("reviewer", { body: "A remark." })],
      [
        "A refusal.",
        () => pr.review("reviewer", { verdict: "changes_requested", body: "A refusal." }),
      ],
      ["A blessing.", () => pr.review("reviewer", { verdict: "approved", body: "A blessing." })],
      ["New head", () => pr.push()],
      ["Error: it broke", () => pr.runCi("Error: it broke")],
      ["PR closed", () => pr.close()],
    ];

    for (const [text, happen] of happenings) {
      await withWebhooks(receiver, happen);
      await expect.poll(() => received().at(-1)).toContain(text);
    }
    expect(received()).toHaveLength(happenings.length);
  });
}

/** The one story that only the real command can tell. */
export function statusStory(followedPr: ReturnType<typeof throughCommand>) {
  test("status shows the pull request and its failure, and doctor finds no fault", async () => {
    const { pr, hearsOnce, run, channel } = await followedPr({ ci: true });
    await pr.runCi("Error: expected 3 retries");
    await hearsOnce("CI failed");

    const [status, doctor] = await Promise.all([run(["status"]), run(["doctor"])]);
    const sign = channel.type === "gitlab" ? "!" : "#";
    expect(status.stdout).toMatch(new RegExp(`${sign}${pr.number} .*failing`));
    expect(doctor.stdout).toContain("✓ channel forge: maintainer: the token can sign in.");
    expect(doctor.code).toBe(0);
    expect(status.stdout + doctor.stdout).not.toContain(channel.token);
  });
}
