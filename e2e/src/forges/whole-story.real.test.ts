import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startGitea } from "@homeward/testkit/gitea";
import { startModel } from "@homeward/testkit/loopback-model";
import { prepareRealAgent } from "@homeward/testkit/real-agents";
import { scratchFolder } from "@homeward/testkit/scratch.fixture.ts";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { giteaUser } from "../user/gitea-user.fixture.ts";
import { afterPoll, untilDormant } from "../user/github-user.fixture.ts";

const gitea = await startGitea();
afterAll(() => gitea.close());

const TASK = "Make uploads retry, and open a pull request.";
const LOG = "Error: expected 3 retries, got 2";
const COMMENT = "Please cap the delay at a minute.";
const PATIENT = { timeout: 150_000 };

const commitAndPush = (subject: string) =>
  `echo '${subject}' >> retry.txt && git add . && git commit -qm '${subject}' && git push -u origin HEAD`;

/** Nobody is there to answer a sleeping session's question. Qwen Code has a mode for that. */
function homeThatAllowsCommands() {
  const home = scratchFolder();
  mkdirSync(join(home, ".claude"));
  writeFileSync(join(home, ".claude/settings.json"), '{ "permissions": { "allow": ["Bash"] } }');
  return home;
}

test.each([
  { name: "qwen", mode: "yolo", killed: "after the failure has been delivered" },
  { name: "claude", mode: "default", killed: "before the failure has been seen" },
] as const)(
  "$name opens a pull request on Gitea, sleeps, and mends a failure and a comment, though the daemon is killed $killed",
  async ({ name, mode, killed }) => {
    const model = await startModel();
    onTestFinished(() => model.close());
    const user = await giteaUser(gitea, { withActions: true, isPrivate: true });
    const { PATH, ...tools } = user.developer.env;
    const agent = prepareRealAgent(name, {
      home: homeThatAllowsCommands(),
      modelUrl: model.baseUrl,
      path: PATH,
    });
    const configure = (pollInterval: number) =>
      user.configure({
        agents: { [name]: { ...agent, env: { ...agent.env, ...tools }, mode } },
        channels: { forge: { ...user.config.channels.forge, pollInterval } },
      });
    const shell = (command: string) => ({ kind: "shell", command }) as const;
    model.on(TASK, shell(commitAndPush("Retry uploads")), shell("tea pr create --title Retry"), {
      kind: "reply",
      text: "I chose exponential backoff.",
    });
    model.on(LOG, shell(commitAndPush("Try three times")), { kind: "reply", text: "Mended." });
    model.on(COMMENT, shell(commitAndPush("Cap the delay")), { kind: "reply", text: "Capped." });
    const heard = (text: string) => model.prompts().filter((prompt) => prompt.text.includes(text));

    const waitsForDelivery = killed.startsWith("after");
    configure(waitsForDelivery ? 500 : 3_600_000);
    const before = await user.serve();
    expect(await user.run(["run", TASK])).toMatchObject({ code: 0 });
    const pr = await user.repository.pull(1);
    const [{ sessionId }] = await user.sessions();
    await expect.poll(user.bound).toMatchObject([{ url: pr.url }]);
    await untilDormant(before.client, sessionId);

    // While a job still runs an alert waits for it, and the comment would be answered first.
    await pr.finishJob("lint", "success");
    await pr.finishJob("test", "failure", LOG);
    if (waitsForDelivery) {
      await expect.poll(() => heard(LOG), PATIENT).toHaveLength(1);
      await untilDormant(before.client, sessionId);
    }
    await before.stop("SIGKILL");
    await pr.comment("reviewer", COMMENT);
    configure(500);
    const { client } = await user.serve();

    const pushed = () =>
      user.shell(`git fetch -q && git log --format=%s main..origin/${pr.branch}`);
    await expect
      .poll(async () => (await pushed()).split("\n").toSorted(), PATIENT)
      .toEqual(["Cap the delay", "Retry uploads", "Try three times"]);
    await expect.poll(pr.head).toBe(await user.shell(`git rev-parse origin/${pr.branch}`));
    await afterPoll(client);
    await untilDormant(client, sessionId);

    expect(model.prompts()).toHaveLength(3);
    const remembering = model
      .requests()
      .map((request) => JSON.stringify(request))
      .filter((text) => text.includes("I chose exponential backoff."));
    for (const news of [LOG, COMMENT]) {
      expect(heard(news)).toMatchObject([{ history: expect.arrayContaining([TASK]) }]);
      expect(remembering.some((conversation) => conversation.includes(news))).toBe(true);
    }
    expect(await user.sessions()).toMatchObject([{ sessionId }]);
  },
  400_000,
);
