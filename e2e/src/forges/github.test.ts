import { systemClock } from "@homeward/base";
import { type GitHubStub, serveGitHubStub, signWebhook } from "@homeward/testkit/github-stub";
import { onTestFinished } from "vitest";
import { inProcess, type StoryForge, throughCommand } from "./stages.fixture.ts";
import { forgeStories, statusStory } from "./stories.fixture.ts";

function forgeOf(github: GitHubStub): StoryForge {
  const pr = github.repository().openPull();
  return {
    channel: { type: "github", baseUrl: github.baseUrl, token: github.token },
    pr: {
      ...pr,
      runCi(failureLog) {
        if (failureLog === undefined) pr.passCheck("test");
        else pr.failCheck("test", { log: failureLog });
        pr.passCheck("lint");
      },
    },
    async withWebhooks(receiver, happen) {
      const sent = github.webhooks.length;
      await happen();
      for (const webhook of github.webhooks.slice(sent)) {
        await receiver.send(await signWebhook(webhook, receiver));
      }
    },
  };
}

forgeStories(
  "GitHub",
  inProcess((world) => forgeOf(world.github)),
);

statusStory(
  throughCommand(async () => {
    const github = await serveGitHubStub({ clock: systemClock });
    onTestFinished(() => github.close());
    return forgeOf(github);
  }),
);
