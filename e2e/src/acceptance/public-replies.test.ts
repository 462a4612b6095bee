import { clientOf, networkError } from "@homeward/conformance/world";
import { unwrap } from "@homeward/sdk";
import type { Exchange } from "@homeward/testkit/github-stub";
import { describe, expect, test } from "vitest";
import {
  numbered,
  publicPrompts,
  publicThreads,
  reasons,
  replayDead,
  replies,
} from "./story.fixture.ts";

const isPost = ({ method, path }: Exchange) => method === "POST" && path.endsWith("/comments");

async function asked(reply = "Done.") {
  const story = await publicThreads();
  story.world.daemon.agent.on("why?", { kind: "reply", text: reply });
  story.issue.comment("reviewer", "@maintainer why?");
  return story;
}

test("each thread has one channel session, woken after a restart, and instructed once", async () => {
  const { world, issue, pr, repository } = await publicThreads({ instructions: "Be brief." });
  issue.comment("reviewer", "@maintainer first.");
  await world.poll(3);
  await world.restart();
  repository.rename("acme/gadgets");
  issue.comment("reviewer", "@maintainer second.");
  await world.poll(3);
  pr.comment("reviewer", "@maintainer elsewhere.");
  await world.poll(3);

  const prompts = publicPrompts(world);
  expect(prompts.map(({ history }) => history.length)).toEqual([0, 1, 0]);
  expect(prompts.map(({ text }) => text.startsWith("Be brief."))).toEqual([true, false, true]);
  const { sessions } = await unwrap(clientOf(world.daemon).GET("/sessions"));
  expect(sessions.map(({ sourceType }) => sourceType)).toEqual(["channel", "channel"]);
  expect(world.daemon.agent.running()).toEqual([]);
});

test.each(["<no-reply/>", " <no-reply/>\n"])("the reply %j posts nothing", async (reply) => {
  const { world, issue } = await asked(reply);
  await world.poll(3);

  expect(issue.posted()).toEqual([]);
  expect(await reasons(world)).toEqual(["no_reply"]);
});

test.each(["", " \n "])(
  "the blank reply %j posts nothing, and is not taken for an answer",
  async (reply) => {
    const { world, issue } = await asked(reply);
    await world.poll();
    expect(await reasons(world)).toEqual(["model_unavailable"]);
    await world.poll(20);

    expect(issue.posted()).toEqual([]);
    expect(await reasons(world)).toEqual(["reply_failed"]);
  },
);

test("a reply too long for GitHub is split, in order, and loses nothing", async () => {
  const lines = numbered(9000, (n) => `Line number ${n}.`);
  const { world, issue } = await asked(lines.join("\n"));
  await world.poll(3);

  expect(issue.posted()).toHaveLength(3);
  expect(replies(issue).flatMap((part) => part.trim().split("\n"))).toEqual(lines);
});

test("our own reply comes back as an event on neither lane", async () => {
  const { world, pr } = await publicThreads();
  world.daemon.agent.on(
    "why?",
    { kind: "hold", gate: "thought" },
    { kind: "reply", text: "/agent @maintainer" },
  );
  pr.comment("reviewer", "@maintainer why?");
  await world.poll(2);
  const session = await world.startSession();
  await session.bind(pr);
  await world.poll();
  world.daemon.agent.release("thought");
  await world.poll(4);

  expect(pr.posted()).toHaveLength(1);
  expect(session.received()).toEqual([]);
  expect(await reasons(world)).toEqual(["replied"]);
});

test("a reply from a teammate's Homeward is not answered", async () => {
  const { world, issue } = await publicThreads();
  issue.comment("reviewer", "@maintainer I agree.\n\n<!-- homeward:theirs -->");
  await world.poll(3);

  expect(issue.posted()).toEqual([]);
});

test("the comment shows the eyes reaction while the agent works, and not afterwards", async () => {
  const { world } = await asked();
  world.daemon.agent.on("why?", { kind: "hold", gate: "thought" });
  await world.poll(2);
  expect([...world.github.reactions]).toHaveLength(1);

  world.adapter.kill();
  world.daemon.agent.release("thought");
  await world.adapter.start();
  await world.poll(2);
  expect([...world.github.reactions]).toHaveLength(0);
});

test("a reaction that GitHub fails on does not hold up the reply, and is tried once a minute", async () => {
  const { world, issue } = await asked();
  const when = ({ operation }: Exchange) => operation?.endsWith("Eyes") === true;
  world.github.fail({ kind: "status", status: 500 }, { when, times: Infinity });
  await world.poll(2);
  for (let again = 0; again < 5; again += 1) await world.adapter.call(({ poll }) => poll());

  expect(replies(issue)).toEqual(["Done."]);
  expect(world.github.exchanges.filter(when)).toHaveLength(2);
});

test("a turn that fails posts nothing, and can be replayed", async () => {
  const { world, issue } = await asked();
  world.daemon.agent.on("why?", { kind: "fail", message: "The model is away." });
  await world.poll(3);
  expect(await world.events()).toMatchObject([{ state: "dead" }]);

  world.daemon.agent.on("why?", { kind: "reply", text: "Because." });
  await replayDead(world);
  await world.poll(3);
  expect(replies(issue)).toEqual(["Because."]);
});

test("with multiSession a reply is labelled, and keeps its label when it is sent after a restart", async () => {
  const { world, issue } = await publicThreads({ multiSession: true });
  issue.comment("reviewer", "@maintainer /session new docs");
  await world.poll(3);
  const heal = world.intercept((request, next) =>
    request.url.endsWith("/comments")
      ? Promise.reject(networkError("ECONNREFUSED"))
      : next(request),
  );
  issue.comment("reviewer", "@maintainer why?");
  await world.poll(3);
  heal();
  await world.restart();
  await world.poll(3);

  expect(replies(issue).at(-1)).toBe("\\[reviewer · docs\\]\n\nDone.");
});

describe("a POST with no clear answer", () => {
  test.each([
    { kind: "status", status: 502, landed: true },
    { kind: "disconnect", landed: true },
    { kind: "truncated" },
  ] as const)("is found by its marker after %o, and not posted again", async (fault) => {
    const { world, issue } = await asked();
    world.github.fail(fault, { when: isPost });
    await world.poll(5);

    expect(replies(issue)).toEqual(["Done."]);
    expect(await reasons(world)).toEqual(["replied"]);
  });

  test("is found by its marker after a crash", async () => {
    const { world, issue } = await asked();
    const stop = world.intercept(async (request, next) => {
      const response = await next(request);
      if (request.url.endsWith("/comments")) world.adapter.kill();
      return response;
    });
    await world.poll(3);
    stop();
    await world.adapter.start();
    await world.poll(3);

    expect(replies(issue)).toEqual(["Done."]);
    expect(await reasons(world)).toEqual(["replied"]);
  });

  test("is dead when the marker is absent, and never posted blind", async () => {
    const { world, issue } = await asked();
    world.github.fail({ kind: "status", status: 502 }, { when: isPost });
    await world.poll(5);

    expect(issue.posted()).toEqual([]);
    expect(await reasons(world)).toEqual(["reply_failed"]);
  });
});

test.each([
  ["a rate limit", async () => new Response("", { status: 429, headers: { "retry-after": "60" } })],
  ["a refused certificate", () => Promise.reject(networkError("CERT_HAS_EXPIRED"))],
  ["a refused connection", () => Promise.reject(networkError("ECONNREFUSED"))],
])("after %s, which wrote nothing, the reply is posted later", async (_, answer) => {
  const { world, issue } = await asked();
  const heal = world.intercept((request, next) =>
    request.url.endsWith("/comments") ? answer() : next(request),
  );
  await world.poll(8);
  heal();
  await world.poll(3);

  expect(replies(issue)).toEqual(["Done."]);
});
