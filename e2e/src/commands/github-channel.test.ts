import { unwrap } from "@homeward/sdk";
import { signWebhook } from "@homeward/testkit/github-stub";
import { expect, test } from "vitest";
import { afterPoll, boundSession, gitHubUser } from "../user/github-user.fixture.ts";

test("a mention is answered in public by the running command", async () => {
  const user = await gitHubUser({ publicReplies: true });
  user.github.setNotificationInterval(1);
  user.agent.on("What does this do?", { kind: "reply", text: "It retries uploads." });
  const { client } = await user.serve();
  await afterPoll(client);

  const issue = user.github.repository().openIssue({ author: "reviewer" });
  issue.comment("reviewer", "@maintainer What does this do?");

  await expect.poll(issue.posted).toEqual([expect.stringMatching(/^It retries uploads\./)]);
  await expect
    .poll(async () => (await user.run(["events"])).stdout)
    .toMatch(/by reviewer +published/);
  await expect.poll(() => [...user.github.reactions]).toEqual([]);
});

test("a webhook to the channel's own port brings a failure and its log long before the next poll", async () => {
  const secret = "a webhook secret";
  const user = await gitHubUser({ webhookPort: 0, webhookSecret: secret, pollInterval: 3_600_000 });
  const first = await user.serve();
  await boundSession(first.client, user.pr);
  await first.stop();
  const { client, output } = await user.serve();
  await expect
    .poll(() => unwrap(client.GET("/channels")))
    .toMatchObject({ prs: [{ head: user.pr.head }] });

  const [, port] = /Listening for webhooks.*port\D+(\d+)/.exec(output.stderr)!;
  const url = `http://127.0.0.1:${port}/`;
  user.pr.failCheck("lint", { log: "##[error]Unused import" });
  const answer = await fetch(await signWebhook(user.github.webhooks.at(-1)!, { url, secret }));

  expect(answer.status).toBe(202);
  await expect.poll(() => user.promptsWith("Unused import")).toHaveLength(1);
  expect((await fetch(`${url}health`)).status).toBe(404);
});
