import { join } from "node:path";
import { unwrap } from "@homeward/sdk";
import { findFreePort } from "@homeward/testkit/ports.ts";
import { createScriptedAgent } from "@homeward/testkit/scripted-agent";
import { expect, test } from "vitest";
import { afterPoll, boundSession, untilDormant } from "../user/github-user.fixture.ts";
import { scratchHome } from "../user/homeward.fixture.ts";

type Done = Promise<unknown> | unknown;

interface Thread {
  reply(login: string, body: string): Done;
  resolve(): Done;
}

interface Editable {
  edit(body: string): Done;
}

interface ReviewDetails {
  verdict?: "approved" | "changes_requested";
  body?: string;
  comments?: { body: string; line: number }[];
}

/** A pull request by `maintainer`, where `reviewer` may push and anyone else may only read. */
export interface StoryPull {
  number: number;
  url: string;
  comment(login: string, body: string): Promise<Editable> | Editable;
  setStatus(context: string, state: "failure", description: string): Done;
  review(
    login: string,
    details: ReviewDetails,
  ): Promise<{ threads: Thread[] }> | { threads: Thread[] };
  /** CI has the jobs `lint` and `test`. `lint` passes, and `test` fails if it is given a log. */
  runCi(failureLog?: string): Done;
  push(): Done;
  conflict(): Done;
  merge(): Done;
  close(): Done;
}

export interface StoryForge {
  /** The keys that take a channel to this forge. */
  channel: { type: string; baseUrl: string; token: string };
  pr: StoryPull;
  /** The forge tells this address of whatever `happen` does. */
  withWebhooks(receiver: { url: string; secret: string }, happen: () => Done): Promise<void>;
}

/** What must hold on every forge, told through the real command with a scripted agent. */
export function forgeStories(name: string, setUp: (needs: { ci: boolean }) => Promise<StoryForge>) {
  async function followedPr({
    ci = false,
    settings = {},
    before = (_: StoryPull): Done => {},
  } = {}) {
    const forge = await setUp({ ci });
    const user = scratchHome();
    const agent = createScriptedAgent(join(user.root, "agent"));
    const configure = (changes: object) =>
      user.configure({
        agents: { scripted: { command: agent.command, args: agent.args } },
        workspaces: [{ cwd: user.workspace }],
        channels: {
          forge: {
            ...forge.channel,
            pollInterval: 500,
            deliverToBoundSessions: true,
            prWatchEvents: [
              "ci_failure",
              "ci_passed",
              "merge_conflict",
              "head_change",
              "state_change",
            ],
            ...changes,
          },
        },
      });
    configure(settings);
    await before(forge.pr);
    let daemon = await user.serve();
    const sessionId = await boundSession(daemon.client, forge.pr);
    const status = () => unwrap(daemon.client.GET("/channels"));
    await expect.poll(status).toMatchObject({ prs: [{ head: expect.any(String) }] });

    const received = () =>
      agent
        .prompts()
        .slice(1)
        .map(({ text }) => text);
    return {
      ...forge,
      ...user,
      agent,
      received,
      /** Waits for a prompt with this text, and then for any repeat of it. Returns the one. */
      async hearsOnce(text: string) {
        const holding = () => received().filter((prompt) => prompt.includes(text));
        await expect.poll(holding).not.toEqual([]);
        await afterPoll(daemon.client);
        await untilDormant(daemon.client, sessionId);
        expect(holding()).toHaveLength(1);
        return holding()[0]!;
      },
      async restart(meanwhile: () => Done, changes = settings) {
        await daemon.stop("SIGKILL");
        await meanwhile();
        configure(changes);
        daemon = await user.serve();
        await expect.poll(status).toMatchObject({ channels: [{ account: "maintainer" }] });
      },
    };
  }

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
      async before(pr) {
        await pr.comment("reviewer", "An old remark.");
        await pr.review("reviewer", { body: "An old review." });
        const second = Math.floor(Date.now() / 1000);
        await expect.poll(() => Date.now() / 1000).toBeGreaterThan(second + 1);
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
    const { pr, received, restart, withWebhooks } = await followedPr({ ci: true });
    const [port, secret] = [await findFreePort(), "a webhook secret"];
    await restart(() => {}, { webhookPort: port, webhookSecret: secret, pollInterval: 3_600_000 });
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
      await withWebhooks({ url: `http://127.0.0.1:${port}/`, secret }, happen);
      await expect.poll(() => received().at(-1)).toContain(text);
    }
    expect(received()).toHaveLength(happenings.length);
  });

  test("status shows the pull request and its failure, and doctor finds no fault", async () => {
    const { pr, hearsOnce, run, channel } = await followedPr({ ci: true });
    await pr.runCi("Error: expected 3 retries");
    await hearsOnce("CI failed");

    const [status, doctor] = await Promise.all([run(["status"]), run(["doctor"])]);
    expect(status.stdout).toMatch(new RegExp(`#${pr.number} .*failing`));
    expect(doctor.stdout).toContain("✓ channel forge: maintainer: the token can sign in.");
    expect(doctor.code).toBe(0);
    expect(status.stdout + doctor.stdout).not.toContain(channel.token);
  });
}
