import { DAY_MS, MINUTE_MS, SECOND_MS } from "@homeward/base";
import { describe, expect, onTestFinished, test } from "vitest";
import { type ChannelUnderTest, channelTests } from "../../channel-tests/index.ts";
import { openScene } from "../../channel-tests/scene.ts";
import { shownMarkdown } from "../../chat/outbox/markdown.fixture.ts";
import { startGitLab } from "./gitlab-server.fixture.ts";

const maintainer = { id: "_main_tainer_", name: "_main_tainer_" };
let gitlab: Awaited<ReturnType<typeof startGitLab>>;

const gitlabUnderTest: ChannelUnderTest = {
  limit: { size: 1_000_000, unit: "characters" },
  sentinel: "<no-reply/>",
  hasDirectChats: false,
  people: [maintainer, { id: "reviewer", name: "Reviewer" }, { id: "outsider", name: "outsider" }],
  async open(now) {
    gitlab = await startGitLab(now);
    return {
      config: gitlab.config,
      say: (person, text) => void gitlab.comment(person.name, `@homeward ${text}`),
      posted: () => gitlab.posted().map(({ body }) => ({ sent: body, shown: render(body) })),
      limitNextSend: (waitMs) => gitlab.faults.push({ waitMs }),
      loseNextAnswer: () => gitlab.faults.push("lose-answer"),
      close: gitlab.close,
    };
  },
};

const rendered = new Map<string, string>();

/** Notes of a million characters are slow to render, and the tests look at them often. */
function render(body: string) {
  if (!rendered.has(body)) rendered.set(body, shownMarkdown(body));
  return rendered.get(body)!;
}

async function start(multiSession = false) {
  const scene = await openScene(gitlabUnderTest, multiSession);
  onTestFinished(scene.close);
  return scene;
}

describe("the shared channel tests", () => {
  for (const { name, run } of channelTests(gitlabUnderTest)) test(name, run);
});

test("mentions on an issue and on a merge request are each answered there, by their own session", async () => {
  const { daemon, until } = await start();
  gitlab.comment("reviewer", "Is this a bug, @Homeward?", { on: "issues/7" });
  gitlab.comment("reviewer", "@homeward review this", { on: "merge_requests/7" });
  await until("both notes", () => gitlab.posted().length === 2);

  expect(
    gitlab
      .posted()
      .map(({ on }) => on)
      .sort(),
  ).toEqual(["issues/7", "merge_requests/7"]);
  expect(new Set(daemon.prompts.map(({ sessionId }) => sessionId)).size).toBe(2);
  expect(daemon.prompts[0]?.text).toMatch(/<untrusted-\w+>\nIs this a bug, @Homeward\?\n/);
});

test("a mention in a description counts only when its author made it", async () => {
  const { daemon, until } = await start();
  const target = (iid: number, username: string) => ({
    iid,
    description: `@homeward ${iid}`,
    author: { username },
  });
  gitlab.addTodo("issues/1", "reviewer", { target: target(1, "outsider") });
  gitlab.addTodo("issues/2", "reviewer", { target: target(2, "reviewer") });
  await until("the note", () => gitlab.posted().length === 1);

  expect(gitlab.posted()[0]?.on).toBe("issues/2");
  expect(daemon.prompts).toHaveLength(1);
});

test("only the to-dos that were taken are marked done, and an old backlog is left alone", async () => {
  const { daemon, now, until } = await start();
  gitlab.comment("reviewer", "@homeward from last year").created_at = new Date(
    now() - 365 * DAY_MS,
  ).toISOString();
  gitlab.addTodo("issues/1", "reviewer", { action_name: "assigned" });
  gitlab.comment("reviewer", "@homeward-team and @homeward/admins, please look");
  gitlab.comment("outsider", "@homeward hello");
  gitlab.comment("reviewer", "@homeward hello", { on: "issues/2" });
  await until("the note", () => gitlab.posted().length === 1);

  expect(gitlab.todos.map(({ state }) => state)).toEqual([...Array(4).fill("pending"), "done"]);
  expect(daemon.prompts).toHaveLength(1);
});

test("a mention whose to-do our own reply marked done before the next poll is still answered", async () => {
  const { ask, daemon, until } = await start();
  await ask(maintainer, "one");
  gitlab.comment("reviewer", "@homeward two").state = "done";
  await until("the second note", () => gitlab.posted().length === 2);
  await ask(maintainer, "three");

  expect(daemon.prompts).toHaveLength(3);
});

test("a mention that was dealt with before the first start is not answered", async () => {
  const { ask, daemon, now } = await start();
  const created_at = new Date(now() - 10 * MINUTE_MS).toISOString();
  Object.assign(gitlab.comment("reviewer", "@homeward earlier"), { state: "done", created_at });
  await ask(maintainer, "hello");

  expect(daemon.prompts).toHaveLength(1);
});

test("another Homeward's reply is not answered, though it mentions us", async () => {
  const { ask, daemon } = await start();
  gitlab.comment("reviewer", "Thanks, @homeward\n\n<!-- homeward:1.1 -->", { on: "issues/7" });
  await ask(maintainer, "hello");

  expect(daemon.prompts).toHaveLength(1);
});

test("an /approve with no id does not answer a request that was shown after it was written", async () => {
  const { ask, daemon, now, until } = await start(true);
  const options = [{ optionId: "once", name: "Allow", kind: "allow_once" as const }];
  const request = { requestId: "r1", toolCall: { title: "git push" }, options };
  daemon.scripts.push({ reply: "", ask: request });
  const created_at = new Date(now() - SECOND_MS).toISOString();
  await ask(maintainer, "push");
  Object.assign(gitlab.comment(maintainer.name, "@homeward /approve"), { created_at });
  await until("the answer", () => gitlab.posted().length === 2);

  expect(render(gitlab.posted()[1]!.body)).toMatch(/after you wrote.*r1: \(not shown in public/s);
});

test("a mention beyond the first page of to-dos is found", async () => {
  const { until } = await start();
  gitlab.comment("reviewer", "@homeward hello");
  for (let n = 0; n < 150; n++) gitlab.addTodo("issues/1", "reviewer", { action_name: "assigned" });
  await until("the note", () => gitlab.posted().length === 1);
  expect(gitlab.todos[0]?.state).toBe("done");
});

test("an internal note is answered internally, by a session that writes no other note", async () => {
  const { ask, daemon, until } = await start();
  gitlab.comment("reviewer", "@homeward between us", { internal: true });
  await until("the note", () => gitlab.posted().length === 1);
  await ask(maintainer, "and in public");

  expect(gitlab.posted().map(({ internal }) => internal)).toEqual([true, false]);
  expect(daemon.prompts[0]?.sessionId).not.toBe(daemon.prompts[1]?.sessionId);
});

test("nothing that we post runs as a quick action, and commands are shown with the mention", async () => {
  const { ask, daemon } = await start(true);
  daemon.scripts.push({ reply: "/merge\n\nDone.\r/close now\n\n```\n/usr/bin/env\n```" });
  expect(await ask(maintainer, "hello")).toContain("\n/usr/bin/env");
  const options = [{ optionId: "once", name: "Allow", kind: "allow_once" as const }];
  daemon.scripts.push({
    reply: "",
    ask: { requestId: "r1", toolCall: { title: "/merge" }, options },
  });

  expect(await ask(maintainer, "push")).toContain("@homeward /approve r1");
  expect(gitlab.quickActions).toEqual([]);
});

test("a note that got a 502 and cannot be found is not posted again", async () => {
  const { ask, bench, daemon, until } = await start();
  daemon.scripts.push({ reply: "First." }, { reply: "Second." });
  gitlab.faults.push("fail-unwritten");
  await bench.say(maintainer, "one", "group");
  await until("the failed send", () => gitlab.faults.length === 0);
  expect(await ask(maintainer, "two")).toBe("Second.");
});

test("a rate limit on a note also stops the polling until it is over", async () => {
  const { ask } = await start();
  gitlab.faults.push({ waitMs: 300_000 });
  expect(await ask(maintainer, "hello")).toBe("Done.");
  expect(gitlab.seen.earlyRequests).toBe(0);
});

test("after a restart a request is not shown until we know the mention that answers it", async () => {
  const { bench, daemon, restart, shown, until } = await start(true);
  daemon.scripts.push({ reply: "", ask: { requestId: "r1", toolCall: {}, options: [] } });
  await bench.say(maintainer, "push", "group");
  await until("the prompt", () => daemon.prompts.length === 1);
  expect(shown()).toEqual([]);
  gitlab.account.isReadable = false;
  await restart();
  gitlab.account.isReadable = true;
  await until("the request", () => shown().length === 1);

  expect(shown()[0]).toContain("@homeward /deny r1");
});
