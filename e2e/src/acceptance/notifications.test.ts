import { DAY_MS } from "@homeward/base";
import { createWorld } from "@homeward/conformance/world";
import type { Exchange } from "@homeward/testkit/github-stub";
import { describe, expect, test, vi } from "vitest";
import {
  channelStatus,
  followedPr,
  isUnread,
  news,
  numbered,
  PUBLIC,
  pollFor,
  publicPrompts,
  publicThreads,
  replies,
  requestsDuring,
} from "./story.fixture.ts";

const isListing = ({ path }: Exchange) => /\/notifications(\?|$)/.test(path);

describe("reading", () => {
  test("an inbox that has not changed costs a free 304", async () => {
    const { world } = await publicThreads();
    const requests = await requestsDuring(world, () => world.poll(3));

    expect(requests.map(({ status, cost }) => [status, cost])).toEqual(numbered(3, () => [304, 0]));
  });

  test("GitHub's poll interval is obeyed, across a restart too", async () => {
    const { world } = await publicThreads();
    world.github.setNotificationInterval(300);
    await world.poll();
    await world.restart();

    expect((await requestsDuring(world, () => world.poll(4))).filter(isListing)).toEqual([]);
    expect((await requestsDuring(world, () => world.poll())).filter(isListing)).toHaveLength(1);
  });

  test("a mention is found on the third page, behind notifications with no subject", async () => {
    const { world, issue, repository } = await publicThreads();
    issue.comment("reviewer", "@maintainer why?");
    await world.clock.advance(2000);
    numbered(110, repository.notifyOfWorkflowRun);
    await world.poll(3);

    expect(replies(issue)).toEqual(["Done."]);
  });

  test("what was in the inbox before the lane was turned on is left alone", async () => {
    const world = await createWorld();
    const issue = world.github.repository().openIssue({ author: "reviewer" });
    issue.comment("reviewer", "@maintainer an old question.");
    await world.poll();
    Object.assign(world.config, PUBLIC);
    await world.restart();
    await world.poll(3);

    expect(issue.posted()).toEqual([]);
    expect(isUnread(world, issue)).toBe(true);
  });

  test("a mention made while Homeward was down is answered, unless it is over a week old", async () => {
    const { world, issue, pr } = await publicThreads();
    world.adapter.kill();
    pr.comment("reviewer", "@maintainer long ago.");
    await world.clock.advance(2 * DAY_MS);
    issue.comment("reviewer", "@maintainer this week.");
    await world.clock.advance(6 * DAY_MS);
    await world.adapter.start();
    await world.poll(3);

    expect([replies(pr), replies(issue)]).toEqual([[], ["Done."]]);
  });

  test("a thread that cannot be read for a while loses nothing, and holds up no other", async () => {
    const { world, issue, pr } = await publicThreads();
    const when = ({ variables }: Exchange) => JSON.stringify(variables ?? "").includes(pr.nodeId);
    world.github.fail({ kind: "status", status: 500 }, { when, times: Infinity });
    for (const subject of [pr, issue]) subject.comment("reviewer", "@maintainer why?");
    await pollFor(world, 20);
    expect([replies(pr), replies(issue)]).toEqual([[], ["Done."]]);
    expect(isUnread(world, pr)).toBe(true);

    world.github.heal();
    await world.poll(3);
    expect([replies(pr), replies(issue)]).toEqual([["Done."], ["Done."]]);
  });

  test("a token that cannot read them gets one clear message, and the private path works", async () => {
    const log = { info: vi.fn(), warn: vi.fn(), error: vi.fn() };
    const github = { tokenKind: "fine-grained" } as const;
    const { world, pr, session } = await followedPr({ channel: PUBLIC, github, log });
    pr.comment("reviewer", "Hello.");
    await pollFor(world, 70);

    expect(news(session)).toEqual(["New comment by @reviewer"]);
    const message = expect.stringMatching(/cannot read notifications.*classic token/);
    expect((await channelStatus(world)).problems).toEqual([message]);
    expect(log.warn.mock.calls).toEqual([[{ problem: message }, expect.any(String)]]);
  });
});

describe("marking read", () => {
  test("only threads whose events were stored are marked read", async () => {
    const { world, issue, pr, repository } = await publicThreads();
    issue.comment("reviewer", "@maintainer why?");
    pr.comment("reviewer", "Talking to somebody else.");
    repository.notifyOfWorkflowRun();
    await world.poll(3);

    const read = world.github.notifications.filter(({ unread }) => !unread);
    expect(read.map(({ subject }) => subject?.number)).toEqual([issue.number]);
  });

  test("later talk on a thread that we answered stays unread for the user", async () => {
    const { world, issue } = await publicThreads();
    issue.comment("reviewer", "@maintainer why?");
    await world.poll(2);
    issue.comment("reviewer", "Thanks.");
    await world.poll(2);

    expect(isUnread(world, issue)).toBe(true);
  });

  test("a thread stays unread while its events cannot be stored", async () => {
    const { world, issue } = await publicThreads();
    issue.comment("reviewer", "@maintainer why?");
    const stop = world.intercept((request, next) => {
      if (request.url.endsWith("/graphql")) world.adapter.disk.atCommit = () => "fail";
      return next(request);
    });
    await world.poll();
    expect(isUnread(world, issue)).toBe(true);

    stop();
    world.adapter.disk.atCommit = () => "commit";
    await world.poll(3);
    expect([isUnread(world, issue), replies(issue)]).toEqual([false, ["Done."]]);
  });

  test("a mention that arrives just before its thread is marked read is not lost", async () => {
    const { world, issue } = await publicThreads();
    issue.comment("reviewer", "@maintainer first.");
    const stop = world.intercept((request, next) => {
      if (request.method === "PATCH") {
        stop();
        issue.comment("reviewer", "@maintainer second.");
      }
      return next(request);
    });
    await world.poll(4);

    expect(publicPrompts(world)).toHaveLength(2);
  });

  test("a mark that failed is tried again, and the reply is not", async () => {
    const { world, issue } = await publicThreads();
    world.github.fail(
      { kind: "status", status: 500 },
      { when: ({ method }) => method === "PATCH" },
    );
    issue.comment("reviewer", "@maintainer why?");
    await world.poll(3);

    expect([isUnread(world, issue), replies(issue)]).toEqual([false, ["Done."]]);
  });
});
