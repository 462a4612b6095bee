import { startGitea } from "@homeward/testkit/gitea";
import { afterAll } from "vitest";
import { throughCommand } from "./stages.fixture.ts";
import { forgeStories, statusStory } from "./stories.fixture.ts";

const gitea = await startGitea({ subPath: "/git" });
afterAll(() => gitea.close());

const followedPr = throughCommand(async ({ ci }) => {
  const repository = await gitea.newRepository({ withActions: ci });
  const pr = await repository.openPull();
  let hooked: Promise<void> | undefined;
  return {
    channel: { type: "gitea", baseUrl: gitea.baseUrl, token: gitea.token },
    pr: {
      ...pr,
      setStatus: (context, state, description) => pr.setStatus(context, state, { description }),
      async runCi(failureLog) {
        await pr.finishJob("lint", "success");
        await pr.finishJob("test", failureLog === undefined ? "success" : "failure", failureLog);
      },
    },
    async withWebhooks({ url, secret }, happen) {
      hooked ??= repository.sendWebhooks(url, secret);
      await hooked;
      await happen();
    },
  };
});

forgeStories("Gitea", followedPr);
statusStory(followedPr);
