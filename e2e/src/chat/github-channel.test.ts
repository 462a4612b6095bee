import { type ChannelUnderTest, channelTests } from "@homeward/adapter/channel-tests";
import { shownMarkdown } from "@homeward/adapter/platforms.fixture";
import { clientOf, createWorld } from "@homeward/conformance/world";
import { createGitHubStub } from "@homeward/testkit/github-stub";
import { describe, expect, test } from "vitest";

const isNewComment = ({ method, path }: { method: string; path: string }) =>
  method === "POST" && path.endsWith("/comments");

const githubUnderTest: ChannelUnderTest = {
  limit: { size: 65_536, unit: "characters" },
  sentinel: "<no-reply/>",
  hasDirectChats: false,
  people: [
    { id: "reviewer", name: "reviewer" },
    { id: "second-reviewer", name: "Second-Reviewer" },
    { id: "outsider", name: "outsider" },
  ],
  open(now) {
    const github = createGitHubStub({ clock: { now, after: () => () => {} } });
    const issue = github.repository().openIssue({ author: "maintainer" });
    const limits: number[] = [];
    return {
      config: {
        type: "github",
        token: github.token,
        baseUrl: github.baseUrl,
        publicReplies: true,
        groupPolicy: "open",
      },
      fetch(input, init) {
        const request = new Request(input, init);
        if (isNewComment({ method: request.method, path: request.url })) {
          for (const waitMs of limits.splice(0)) github.limit({ form: "retry-after", waitMs });
        }
        return github.fetch(request);
      },
      say: (person, text) => void issue.comment(person.name, `@maintainer ${text}`),
      posted: () => issue.posted().map((sent) => ({ sent, shown: shownMarkdown(sent) })),
      limitNextSend: (waitMs) => limits.push(waitMs),
      loseNextAnswer: () =>
        github.fail({ kind: "disconnect", landed: true }, { when: isNewComment, times: 1 }),
      close() {},
    };
  },
};

describe("GitHub's public lane passes the shared channel tests", () => {
  for (const { name, run } of channelTests(githubUnderTest)) test(name, run);
});

test("a turn that someone typed into a public task's session is never posted", async () => {
  const world = await createWorld({
    channel: { publicReplies: true, groupPolicy: "open", multiSession: true },
  });
  const issue = world.github.repository().openIssue({ author: "maintainer" });
  await world.poll();
  issue.comment("reviewer", "@maintainer hello");
  await world.poll(4);
  const params = { path: { id: world.daemon.agent.prompts()[0]!.sessionId! } };
  const daemon = clientOf(world.daemon);
  await daemon.POST("/session/{id}/resume", { params, body: {} });
  await daemon.POST("/session/{id}/prompt", {
    params,
    body: { prompt: [{ type: "text", text: "private" }] },
  });
  await world.poll(4);

  expect(world.daemon.agent.prompts()).toHaveLength(2);
  expect(issue.posted().map((body) => shownMarkdown(body).trim())).toEqual([
    "[reviewer · default]\nDone.",
  ]);
});
