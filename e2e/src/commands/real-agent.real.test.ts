import { createRequire } from "node:module";
import { applyRecorded } from "@homeward/testkit/github-stub";
import { startModel } from "@homeward/testkit/loopback-model";
import { prepareRealAgent } from "@homeward/testkit/real-agents";
import { scratchFolder } from "@homeward/testkit/scratch.fixture.ts";
import { expect, onTestFinished, test } from "vitest";
import { afterPoll, boundSession, gitHubUser, untilDormant } from "../user/github-user.fixture.ts";

const webhooks = createRequire(import.meta.url)("@octokit/webhooks-examples");
const recorded = (event: string) => webhooks.find(({ name }) => name === event).examples;

test("Qwen Code wakes after a restart, with its conversation, and hears of a recorded check and comment once each", async () => {
  const model = await startModel();
  onTestFinished(() => model.close());
  const { command, args, env } = prepareRealAgent("qwen", {
    home: scratchFolder(),
    modelUrl: model.baseUrl,
  });
  const user = await gitHubUser();
  user.configure({ ...user.config, agents: { qwen: { command, args, env } } });
  const failed = recorded("check_run").find(({ check_run }) => check_run.conclusion === "failure");
  const commented = recorded("issue_comment").find(({ action }) => action === "created");
  user.github.repository().grant(commented.comment.user.login, "write");

  model.on("Make uploads retry", { kind: "reply", text: "I chose exponential backoff." });
  const before = await user.serve();
  const sessionId = await boundSession(before.client, user.pr, "Make uploads retry.");
  await before.stop();

  const { client } = await user.serve();
  applyRecorded(user.pr, "check_run", failed);
  applyRecorded(user.pr, "issue_comment", commented);
  const heard = (text: string) => model.prompts().filter((prompt) => prompt.text.includes(text));
  const signs = [failed.check_run.name, commented.comment.body];
  await expect.poll(() => signs.flatMap(heard), { timeout: 150_000 }).toHaveLength(2);
  await afterPoll(client);
  await untilDormant(client, sessionId);

  for (const sign of signs) {
    expect(heard(sign)).toHaveLength(1);
    expect(heard(sign)[0]!.history).toContain("Make uploads retry.");
  }
  const conversations = model.requests().map(({ entries }) => JSON.stringify(entries));
  expect(conversations.find((text) => text.includes(failed.check_run.name))).toContain(
    "I chose exponential backoff.",
  );
  expect(user.pr.posted()).toEqual([]);
  const writes = user.github.exchanges.filter(
    (e) => e.method !== "GET" && e.resource !== "graphql",
  );
  expect(writes).toEqual([]);
}, 400_000);
