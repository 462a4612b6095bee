import { DAY_MS, MINUTE_MS, SECOND_MS } from "@homeward/base";
import { addTodo, createGitLabStub } from "@homeward/testkit/gitlab-stub";
import { describe, expect, onTestFinished, test } from "vitest";
import { type ChannelUnderTest, channelTests } from "../../channel-tests/index.ts";
import { openScene } from "../../channel-tests/scene.ts";
import { shownMarkdown } from "../../chat/outbox/markdown.fixture.ts";

const maintainer = { id: "_main_tainer_", name: "_main_tainer_" };
let gitlab: ReturnType<typeof startGitLab>;

type Fault = "lose-answer" | "fail-unwritten" | { waitMs: number };

/** One issue and one merge request. Each fault befalls one note of ours. */
function startGitLab(now: () => number) {
  const stub = createGitLabStub({ clock: { now }, login: "homeward" });
  const project = stub.project();
  const [issue, mr] = [project.openIssue({ author: "outsider" }), project.openMergeRequest()];
  const faults: Fault[] = [];
  const account = { isReadable: true };

  async function fetch(url, init) {
    const fault = init.body && url.endsWith("/notes") ? faults.shift() : undefined;
    if (fault === "fail-unwritten" || (url.endsWith("/user") && !account.isReadable)) {
      return new Response("Bad Gateway", { status: 502 });
    }
    if (typeof fault === "object") stub.limitFor(fault.waitMs);
    const response = await stub.fetch(new Request(url, init));
    if (fault === "lose-answer") throw new TypeError("terminated");
    return response;
  }

  return {
    ...{ ...stub, project, issue, mr, faults, account, fetch, todos: stub.state.todos },
    posted: () => [...mr.posted(), ...issue.posted()],
    comment(username: string, body: string, { on = mr, internal = false } = {}) {
      on.comment(username, body, { internal });
      return stub.state.todos.at(-1)!;
    },
  };
}

const gitlabUnderTest: ChannelUnderTest = {
  limit: { size: 1_000_000, unit: "characters" },
  sentinel: "<no-reply/>",
  hasDirectChats: false,
  people: [maintainer, { id: "reviewer", name: "Reviewer" }, { id: "outsider", name: "outsider" }],
  async open(now) {
    gitlab = startGitLab(now);
    return {
      config: { type: "gitlab", token: gitlab.token, baseUrl: gitlab.baseUrl },
      fetch: gitlab.fetch,
      say: (person, text) => void gitlab.comment(person.name, `@homeward ${text}`),
      posted: () => gitlab.posted().map(({ body }) => ({ sent: body, shown: render(body) })),
      limitNextSend: (waitMs) => gitlab.faults.push({ waitMs }),
      loseNextAnswer: () => gitlab.faults.push("lose-answer"),
      close: async () => {},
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
  gitlab.comment("reviewer", "Is this a bug, @Homeward?", { on: gitlab.issue });
  gitlab.comment("reviewer", "@homeward review this");
  await until("both notes", () => gitlab.posted().length === 2);

  expect([gitlab.issue.posted().length, gitlab.mr.posted().length]).toEqual([1, 1]);
  expect(new Set(daemon.prompts.map(({ sessionId }) => sessionId)).size).toBe(2);
  expect(daemon.prompts[0]?.text).toMatch(/<untrusted-\w+>\nIs this a bug, @Homeward\?\n/);
});

test("a mention in a description counts only when its author made it", async () => {
  const { daemon, until } = await start();
  const [others, own] = ["outsider", "reviewer"].map((author) => {
    const issue = gitlab.project.openIssue({ author, description: "@homeward hello" });
    addTodo(gitlab.state, issue.model, "reviewer", "mentioned");
    return issue;
  });
  await until("the note", () => own!.posted().length === 1);

  expect(others!.posted()).toEqual([]);
  expect(daemon.prompts).toHaveLength(1);
});

test("only the to-dos that were taken are marked done, and an old backlog is left alone", async () => {
  const { daemon, now, until } = await start();
  gitlab.comment("reviewer", "@homeward from last year").createdAtMs = now() - 365 * DAY_MS;
  addTodo(gitlab.state, gitlab.project.openIssue().model, "reviewer", "assigned");
  gitlab.comment("reviewer", "@homeward-team and @homeward/admins, please look");
  gitlab.comment("outsider", "@homeward hello");
  gitlab.comment("reviewer", "@homeward hello", { on: gitlab.issue });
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
  const createdAtMs = now() - 10 * MINUTE_MS;
  Object.assign(gitlab.comment("reviewer", "@homeward earlier"), { state: "done", createdAtMs });
  await ask(maintainer, "hello");

  expect(daemon.prompts).toHaveLength(1);
});

test("another Homeward's reply is not answered, though it mentions us", async () => {
  const { ask, daemon } = await start();
  gitlab.comment("reviewer", "Thanks, @homeward\n\n<!-- homeward:1.1 -->", { on: gitlab.issue });
  await ask(maintainer, "hello");

  expect(daemon.prompts).toHaveLength(1);
});

test("an /approve with no id does not answer a request that was shown after it was written", async () => {
  const { ask, daemon, now, until } = await start(true);
  const options = [{ optionId: "once", name: "Allow", kind: "allow_once" as const }];
  const request = { requestId: "r1", toolCall: { title: "git push" }, options };
  daemon.scripts.push({ reply: "", ask: request });
  const createdAtMs = now() - SECOND_MS;
  await ask(maintainer, "push");
  Object.assign(gitlab.comment(maintainer.name, "@homeward /approve"), { createdAtMs });
  await until("the answer", () => gitlab.posted().length === 2);

  expect(render(gitlab.posted()[1]!.body)).toMatch(/after you wrote.*r1: \(not shown in public/s);
});

test("a mention beyond the first page of to-dos is found", async () => {
  const { until } = await start();
  gitlab.comment("reviewer", "@homeward hello");
  for (let n = 0; n < 150; n++)
    addTodo(gitlab.state, gitlab.project.openIssue().model, "reviewer", "assigned");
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
  // GitLab drops carriage returns first.
  for (const { body } of gitlab.posted())
    expect(body.replaceAll("\r", "")).not.toMatch(/^\/\w+(?= |$)/m);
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
  const posts = gitlab.requests.flatMap((request, index) =>
    /^POST.*notes$/.test(request) ? index : [],
  );
  // One poll comes between the two, once the wait is over.
  expect(
    gitlab.requests.slice(posts[0], posts[1]).filter((one) => one === "GET /todos").length,
  ).toBeLessThanOrEqual(2);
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
