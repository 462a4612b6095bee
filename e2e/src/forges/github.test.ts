import { systemClock } from "@homeward/base";
import { serveGitHubStub, signWebhook } from "@homeward/testkit/github-stub";
import { onTestFinished } from "vitest";
import { forgeStories } from "./stories.fixture.ts";

forgeStories("GitHub", async () => {
  const github = await serveGitHubStub({ clock: systemClock });
  onTestFinished(() => github.close());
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
        await fetch(await signWebhook(webhook, receiver));
      }
    },
  };
});
