import { createWorld, networkError } from "@homeward/conformance/world";
import { describe, expect, test } from "vitest";
import {
  followedPr,
  isUnread,
  news,
  onlyPrompt,
  PUBLIC,
  publicPrompts,
  publicThreads,
  reasons,
  replies,
} from "./story.fixture.ts";

const colleaguesPr = { channel: PUBLIC, pull: { author: "reviewer" } };
const isSnapshot = (request: Request) => request.url.endsWith("/pr-bindings");

test("with no follower on a complete snapshot, a comment is answered in public, once", async () => {
  const { world, pr } = await publicThreads();
  pr.comment("reviewer", "@maintainer why?");
  await world.poll(3);
  await world.restart();
  await world.poll(2);

  expect(replies(pr)).toEqual(["Done."]);
  expect(await reasons(world)).toEqual(["replied"]);
});

test("a watch event whose session has gone is retired, and never published", async () => {
  const { world, pr, session } = await followedPr(colleaguesPr);
  await session.hold();
  pr.failCheck("lint");
  await world.poll();
  await session.delete();
  await world.poll(3);

  expect(await world.events()).toMatchObject([{ kind: "ci_failure", state: "retired" }]);
  expect(publicPrompts(world)).toEqual([]);
  expect(pr.posted()).toEqual([]);
});

test("when the last follower goes, only what the public lane would have taken falls back", async () => {
  const { world, pr, session } = await followedPr(colleaguesPr);
  await session.fill();
  pr.comment("reviewer", "A remark to nobody.");
  pr.comment("reviewer", "@maintainer a question.");
  await world.poll();
  await session.archive();
  await world.poll(3);

  expect(publicPrompts(world)).toHaveLength(1);
  expect(publicPrompts(world)[0]!.text).not.toContain("A remark");
  expect((await world.events()).map(({ state }) => state)).toEqual(["retired", "published"]);
});

test("a comment that only the notifications have shown yet still goes to the bound session, once", async () => {
  const { world, pr, session } = await followedPr(colleaguesPr);
  const when = ({ operation }: { operation?: string }) => operation === "Probe";
  world.github.fail({ kind: "status", status: 500 }, { when, times: 2 });
  pr.comment("reviewer", "@maintainer why?");
  await world.poll(4);

  expect(onlyPrompt(session)).toContain("why?");
  expect(await world.events()).toHaveLength(1);
  expect(pr.posted()).toEqual([]);
});

test("a PR that we have just opened waits for its binding", async () => {
  const { world } = await publicThreads();
  const pr = world.openPull();
  pr.comment("reviewer", "That was quick.");
  await world.poll(2);
  expect(await reasons(world)).toEqual(["binding_expected"]);

  const session = await world.startSession();
  await session.bind(pr);
  await world.poll();
  expect(onlyPrompt(session)).toContain("That was quick.");
  expect(pr.posted()).toEqual([]);
});

describe("an incomplete snapshot never proves absence", () => {
  test.each([
    ["partial and empty", async () => Response.json({ bindings: [], partial: true })],
    ["malformed", async () => Response.json({ bindings: null, partial: false })],
    ["an error", async () => Response.json({ error: "Broken" }, { status: 500 })],
    ["missing", () => Promise.reject(networkError("ECONNRESET"))],
  ])("while the answer is %s a PR's comment waits, and an issue's does not", async (_, answer) => {
    const { world, pr, issue } = await publicThreads();
    const heal = world.intercept((request, next) =>
      isSnapshot(request) ? answer() : next(request),
    );
    await world.restart();
    pr.comment("reviewer", "@maintainer on the PR.");
    issue.comment("reviewer", "@maintainer on the issue.");
    await world.poll(4);
    expect([replies(pr), replies(issue)]).toEqual([[], ["Done."]]);
    expect(isUnread(world, pr)).toBe(false);

    heal();
    await world.poll(3);
    expect(replies(pr)).toEqual(["Done."]);
  });

  test("a follower in a workspace that could not be read gets the comment once it can be", async () => {
    const { world, pr } = await publicThreads();
    const session = await world.startSession({ cwd: world.daemon.otherWorkspace });
    await session.bind(pr);
    await world.daemon.breakCatalog();
    pr.comment("reviewer", "@maintainer why?");
    await world.poll(3);
    expect(await world.events()).toMatchObject([{ state: "waiting" }]);

    await world.daemon.healCatalog();
    await world.poll(2);
    expect(onlyPrompt(session)).toContain("why?");
    expect(pr.posted()).toEqual([]);
  });

  test("an observed unbind stops private delivery at once, but does not open the public lane", async () => {
    const { world, pr, session } = await followedPr(colleaguesPr);
    await world.startSession({ cwd: world.daemon.otherWorkspace });
    await world.daemon.breakCatalog();
    await session.unbind(pr);
    pr.comment("reviewer", "@maintainer why?");
    await world.poll(3);

    expect(session.received()).toEqual([]);
    expect(await reasons(world)).toEqual(["snapshot_incomplete"]);
  });

  test("a snapshot from before the comment was stored proves nothing about it", async () => {
    const { world, pr } = await publicThreads();
    const session = await world.startSession();
    pr.comment("reviewer", "@maintainer why?");
    const stop = world.intercept(async (request, next) => {
      if (request.url.includes("/notifications")) {
        stop();
        await session.bind(pr);
      }
      return next(request);
    });
    await world.poll(3);

    expect(onlyPrompt(session)).toContain("why?");
    expect(pr.posted()).toEqual([]);
  });
});

describe("several daemons", () => {
  test("their bindings are merged, and the most recently active follower of all wins", async () => {
    const world = await createWorld({ daemons: 2 });
    const pr = world.openPull();
    const older = await world.startSession();
    await older.bind(pr);
    const newer = await world.startSession({ daemon: world.daemons[1]! });
    await newer.bind(pr);
    pr.comment("reviewer", "Hello.");
    await world.poll(2);

    expect([older.received().length, newer.received().length]).toEqual([0, 1]);
  });

  test("one that cannot be reached makes the snapshot partial, and the first hosts the reply", async () => {
    const { world, pr } = await publicThreads({}, { daemons: 2 });
    const second = world.daemons[1]!;
    await second.kill();
    pr.comment("reviewer", "@maintainer why?");
    await world.poll(3);
    expect(pr.posted()).toEqual([]);
    expect((await world.status()).snapshot).toMatchObject({
      partial: true,
      causes: [expect.stringContaining(second.baseUrl)],
    });

    await second.start();
    await world.poll(3);
    expect(replies(pr)).toEqual(["Done."]);
    expect([publicPrompts(world).length, publicPrompts(world, second).length]).toEqual([1, 0]);
  });

  test("private delivery needs only the core profile", async () => {
    const { world, pr, session } = await followedPr();
    world.intercept(async (request, next) => {
      const isCore = /\/(pr-bindings|prompt|resume|detach)$/.test(request.url);
      const isForDaemon = request.url.startsWith(world.daemon.baseUrl);
      return isCore || !isForDaemon ? next(request) : new Response("Not Found", { status: 404 });
    });
    await world.restart();
    pr.comment("reviewer", "Hello.");
    await world.poll(3);

    expect(onlyPrompt(session)).toContain("Hello.");
    expect(await reasons(world)).toEqual(["admitted"]);
  });
});

test("a follower that a partial snapshot hid is owed what was said since it bound", async () => {
  const world = await createWorld({ daemons: 2 });
  const pr = world.openPull();
  const [hidden, seen] = world.daemons;
  await (await world.startSession({ daemon: hidden })).bind(pr);
  await world.clock.advance(5000);
  pr.comment("reviewer", "Between the two bindings.");
  await world.clock.advance(5000);
  const later = await world.startSession({ daemon: seen });
  await later.bind(pr);
  hidden!.kill();
  await world.poll();
  expect(news(later)).toEqual([]);

  await hidden!.start();
  await world.poll();

  expect(onlyPrompt(later)).toContain("Between the two bindings.");
});
