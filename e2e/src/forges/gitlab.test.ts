import { systemClock } from "@homeward/base";
import {
  createGitLabStub,
  type GitLabStub,
  serveGitLabStub,
  webhookRequest,
} from "@homeward/testkit/gitlab-stub";
import { onTestFinished } from "vitest";
import { inProcess, type StoryForge, throughCommand } from "./stages.fixture.ts";
import { forgeStories, statusStory } from "./stories.fixture.ts";

function forgeOf(gitlab: GitLabStub): StoryForge {
  const mr = gitlab.project().openMergeRequest();
  const { webhooks } = gitlab.state;
  return {
    channel: { type: "gitlab", baseUrl: gitlab.baseUrl, token: gitlab.token },
    fetch: gitlab.fetch,
    pr: {
      ...mr,
      conflict: () => mr.pushToTarget({ hasConflict: true }),
      setStatus: (name, _, description) =>
        mr.pipeline().job(name, "failed", { type: "GenericCommitStatus", description }),
      runCi(log) {
        const pipeline = mr.pipeline("MERGED_RESULT");
        pipeline.job("lint", "success", { stage: "CI" });
        pipeline.job("test", log === undefined ? "success" : "failed", { stage: "CI", log });
      },
    },
    async withWebhooks(receiver, happen) {
      const sent = webhooks.length;
      await happen();
      for (const webhook of webhooks.slice(sent))
        await receiver.send(webhookRequest(webhook, receiver));
    },
  };
}

forgeStories(
  "GitLab",
  inProcess(({ clock }) =>
    forgeOf(createGitLabStub({ clock, baseUrl: "https://example.invalid/lab" })),
  ),
);

statusStory(
  throughCommand(async () => {
    const gitlab = await serveGitLabStub({ clock: systemClock });
    onTestFinished(gitlab.close);
    return forgeOf(gitlab);
  }),
);
