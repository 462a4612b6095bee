import { join } from "node:path";
import { systemClock } from "@homeward/base";
import { type Client, unwrap } from "@homeward/sdk";
import { serveGitHubStub } from "@homeward/testkit/github-stub";
import { createScriptedAgent } from "@homeward/testkit/scripted-agent";
import { expect, onTestFinished } from "vitest";
import { scratchHome } from "./homeward.fixture.ts";

/** A user whose config names the scripted agent, and a stub of GitHub with one pull request. */
export async function gitHubUser(channelSettings = {}) {
  const github = await serveGitHubStub({ clock: systemClock });
  onTestFinished(() => github.close());
  const user = scratchHome();
  const agent = createScriptedAgent(join(user.root, "agent"));
  const config = {
    agents: { scripted: { command: agent.command, args: agent.args } },
    workspaces: [{ cwd: user.workspace }],
    channels: {
      github: {
        type: "github",
        token: github.token,
        baseUrl: github.baseUrl,
        pollInterval: 1000,
        deliverToBoundSessions: true,
        prWatchEvents: ["ci_failure"],
        ...channelSettings,
      },
    },
  };
  user.configure(config);
  const pr = github.repository("acme/widgets").openPull({ number: 9517, title: "Retry uploads" });
  const promptsWith = (text: string) => agent.prompts().filter((p) => p.text.includes(text));
  return { ...user, github, agent, config, pr, promptsWith };
}

/** A session that has had one turn, follows the pull request, and is dormant. */
export async function boundSession(client: Client, { number, url }, text = "Open a PR.") {
  const { sessionId, clientId } = await unwrap(client.POST("/session", { body: {} }));
  const params = { path: { id: sessionId }, header: { "X-Qwen-Client-Id": clientId } };
  const body = { prompt: [{ type: "text" as const, text }] };
  await unwrap(client.POST("/session/{id}/prompt", { params, body }));
  await unwrap(client.PATCH("/session/{id}/metadata", { params, body: { pr: { number, url } } }));
  await unwrap(client.POST("/session/{id}/detach", { params }));
  await untilDormant(client, sessionId);
  return sessionId;
}

export async function untilDormant(client: Client, id: string) {
  await expect
    .poll(() => unwrap(client.GET("/session/{id}", { params: { path: { id } } })))
    .toMatchObject({ state: "dormant", pendingTurns: 0 });
}

/** Waits until a whole poll has run since this call. */
export async function afterPoll(client: Client) {
  const lastPollAt = async () =>
    (await unwrap(client.GET("/channels"))).channels[0]!.lastGoodPollAt;
  for (const _ of ["the one under way", "a whole one"]) {
    await expect.poll(lastPollAt).not.toBe(await lastPollAt());
  }
}
