import { MINUTE_MS, SECOND_MS } from "@homeward/base";
import type { World, WorldOptions } from "@homeward/conformance/world";
import { describe, expect, test } from "vitest";
import {
  channelStatus,
  followedPr,
  news,
  numbered,
  onlyPrompt,
  PUBLIC,
  pollFor,
  reasons,
  requestsDuring,
} from "./story.fixture.ts";

async function another(world: World, daemon = world.daemon) {
  const pr = world.openPull();
  const session = await world.startSession({ daemon });
  await session.bind(pr);
  return { pr, session };
}

async function twoPrs(options: WorldOptions = {}) {
  const story = await followedPr(options);
  const other = await another(story.world);
  await story.world.poll();
  return { ...story, other };
}

/** From now on the adapter polls by itself, and waits for nothing that it has begun. */
async function run(world: World, forMs: number) {
  await world.adapter.call(({ start }) => start());
  await world.clock.advance(forMs);
}

/** Requests that match get no answer until the returned function is called. */
function hang(world: World, matches: (request: Request) => boolean) {
  const { promise, resolve } = Promise.withResolvers<void>();
  const hung: string[] = [];
  world.intercept(async (request, next) => {
    if (matches(request)) {
      hung.push(request.url);
      await promise;
    }
    return next(request);
  });
  return { hung, release: resolve };
}

describe("no pull request waits for another", () => {
  test("whose session's wake hangs, at this poll or the next", async () => {
    const { world, pr, session, other } = await twoPrs();
    await session.sleep();
    const wake = hang(world, ({ url }) => url.endsWith(`${session.id}/resume`));
    for (const each of [pr, other.pr]) each.comment("reviewer", "First.");
    await run(world, SECOND_MS);
    other.pr.comment("reviewer", "Second.");
    await world.clock.advance(MINUTE_MS);

    expect([wake.hung.length, session.received().length]).toEqual([1, 0]);
    expect(other.session.received()).toHaveLength(2);
    wake.release();
    await world.clock.advance(SECOND_MS);
    expect(onlyPrompt(session)).toContain("First.");
  });

  test("whose log is still being read, however many such there are", async () => {
    const { world, other } = await twoPrs();
    const failing = [];
    for (let count = 0; count < 12; count += 1) failing.push(await another(world));
    const logs = hang(world, ({ url }) => url.startsWith(world.github.logsUrl));
    for (const { pr } of failing) pr.failCheck("lint", { log: "##[error]Unused import" });
    await run(world, 10 * SECOND_MS);
    other.pr.comment("reviewer", "Hello.");
    await world.sendWebhook();
    await world.clock.advance(1);

    expect(logs.hung).toHaveLength(12);
    expect(onlyPrompt(other.session)).toContain("Hello.");
    logs.release();
    await world.clock.advance(MINUTE_MS);
    for (const { session } of failing) expect(onlyPrompt(session)).toContain("Unused import");
  });

  test("whose part of the probe hangs, and that is not asked again meanwhile", async () => {
    // With this token, as on Gitea, the probe makes a request for each pull request.
    const { world, pr, other } = await twoPrs({
      github: { tokenKind: "fine-grained" },
      channel: { pollInterval: 10 * SECOND_MS },
    });
    pr.passCheck("lint");
    const runs = hang(world, ({ url }) => url.includes(`head_sha=${pr.head}`));
    await run(world, SECOND_MS);
    other.pr.comment("reviewer", "Hello.");
    await world.clock.advance(16 * SECOND_MS);

    expect(runs.hung).toHaveLength(1);
    expect(onlyPrompt(other.session)).toContain("Hello.");
  });

  test("whose new binding the forge is slow to look up", async () => {
    const { world, pr, session } = await followedPr();
    const newcomer = await another(world);
    for (const each of [pr, newcomer.pr]) each.comment("reviewer", "Hello.");
    let requests = 0;
    const lookUp = hang(world, ({ url }) => url === world.github.graphqlUrl && ++requests === 1);
    await run(world, 3 * SECOND_MS);

    expect(onlyPrompt(session)).toContain("Hello.");
    expect(newcomer.session.received()).toEqual([]);
    lookUp.release();
    await world.clock.advance(1);
    expect(onlyPrompt(newcomer.session)).toContain("Hello.");
  });

  test("whose daemon does not answer", async () => {
    const { world, pr, session } = await followedPr({ daemons: 2 });
    const frozen = world.daemons[1]!;
    const other = await another(world, frozen);
    await world.poll();
    hang(world, ({ url }) => url.startsWith(frozen.baseUrl));
    for (const each of [other.pr, pr]) each.comment("reviewer", "Hello.");
    await run(world, 3 * SECOND_MS);

    expect(onlyPrompt(session)).toContain("Hello.");
  });

  test("on which 3,000 outsiders wrote, and their number costs no quota", async () => {
    const { world, pr, session, other } = await twoPrs();
    numbered(3000, (n) => pr.comment(`outsider-${n}`, "+1"));
    for (const each of [pr, other.pr]) each.comment("reviewer", "Please rename it.");
    const requests = await requestsDuring(world, () => world.poll());

    for (const each of [session, other.session]) expect(onlyPrompt(each)).toContain("rename it");
    expect(requests.filter(({ resource }) => resource === "core").length).toBeLessThanOrEqual(11);
  });

  test("on which outsiders wrote, though the writers cannot be listed", async () => {
    const { world, pr, other } = await twoPrs();
    const refusal = () => Response.json({ message: "Needs read:org." }, { status: 403 });
    world.intercept(async (request, next) =>
      request.url.includes("/collaborators?") ? refusal() : next(request),
    );
    numbered(200, (n) => pr.comment(`outsider-${n}`, "+1"));
    const requests = await requestsDuring(world, () => world.poll());
    other.pr.comment("reviewer", "Hello.");
    await world.sendWebhook();
    await world.clock.advance(1);

    expect(requests.filter(({ resource }) => resource === "core")).toHaveLength(20);
    expect(onlyPrompt(other.session)).toContain("Hello.");
  });

  test("on which a writer left 1,000 comments", async () => {
    const { world, pr, session, other } = await twoPrs({ maxPendingTurns: 100 });
    numbered(1000, (n) => pr.comment("reviewer", `Remark ${n}.`));
    await world.poll(3);
    const newcomer = await another(world);
    for (const each of [other, newcomer]) each.pr.failCheck("lint");
    await world.poll();

    expect(session.received()).toHaveLength(15);
    expect([news(other.session), news(newcomer.session)]).toEqual([["CI failed"], ["CI failed"]]);
  });

  test("nor for the public lane, which strangers can keep busy on any number of issues", async () => {
    const { world, pr, session, repository } = await followedPr({
      channel: { ...PUBLIC, senderPolicy: "open", maxWakesPerHour: 10 },
    });
    numbered(12, (n) => repository.openIssue().comment(`outsider-${n}`, "@maintainer hello"));
    await world.poll(2);
    pr.failCheck("lint");
    await world.poll();

    expect((await reasons(world)).filter((reason) => reason === "replied")).toHaveLength(5);
    expect(news(session)).toEqual(["CI failed"]);
  });
});

test("a webhook does not wait for a poll, whose older answer then takes nothing back", async () => {
  const { world, pr, session } = await followedPr();
  const late = Promise.withResolvers<void>();
  const stop = world.intercept(async (request, next) => {
    if (request.url !== world.github.graphqlUrl) return next(request);
    stop();
    const response = await next(request);
    await late.promise;
    return response;
  });
  await run(world, 1);
  pr.push();
  await world.sendWebhook();
  await world.clock.advance(1);
  expect(news(session)).toEqual(["New head"]);

  late.resolve();
  await world.clock.advance(2 * MINUTE_MS);
  expect((await world.events()).map(({ kind }) => kind)).toEqual(["head_change"]);
});

test("webhooks that come faster than the forge answers cost at most two probes each", async () => {
  const { world, pr } = await followedPr();
  let probes = 0;
  world.intercept(async (request, next) => {
    if ((await request.clone().text()).includes("query Probe")) {
      probes += 1;
      await new Promise<void>((resolve) => world.clock.after(10 * SECOND_MS, resolve));
    }
    return next(request);
  });
  for (let count = 0; count < 20; count += 1) {
    pr.comment("outsider-1", "Any news?");
    await world.sendWebhook();
    await world.clock.advance(3 * SECOND_MS);
  }
  await world.clock.advance(5 * MINUTE_MS);

  expect(probes).toBeLessThanOrEqual(40);
  expect(await reasons(world)).toHaveLength(20);
});

test("permissions are not looked up out of the agents' fifth of the quota", async () => {
  const { world, pr, session } = await followedPr();
  world.github.spend("core", 4000);
  numbered(50, (n) => pr.comment(`outsider-${n}`, "+1"));
  pr.comment("reviewer", "Hello.");
  const requests = await requestsDuring(world, () => world.poll(10));

  expect(requests.filter(({ resource }) => resource === "core")).toHaveLength(1);
  expect((await channelStatus(world)).limitedUntil).toBeDefined();
  await pollFor(world, 60);
  expect(onlyPrompt(session)).toContain("Hello.");
});

test("a conversation that strangers keep lengthening gets only its share of the quota", async () => {
  const { world, pr, session } = await followedPr();
  numbered(500, (n) => pr.comment(`outsider-${n}`, "+1"));
  const requests = await requestsDuring(world, async () => {
    for (let count = 0; count < 30; count += 1) {
      pr.comment("outsider-1", "Any news?");
      await world.sendWebhook();
      await world.clock.advance(3 * SECOND_MS);
    }
  });
  pr.comment("reviewer", "Hello.");
  await world.poll(3);

  expect(requests.filter(({ operation }) => operation === "Comments").length).toBeLessThan(115);
  expect(onlyPrompt(session)).toContain("Hello.");
});

test("an alert that waits for an older follower asks nothing more of a newer one that is lost", async () => {
  const { world, pr, session } = await followedPr();
  await session.hold();
  const newer = await world.startSession();
  await newer.bind(pr);
  await newer.sleep();
  let resumes = 0;
  world.intercept(async (request, next) => {
    if (!request.url.endsWith(`${newer.id}/resume`)) return next(request);
    resumes += 1;
    return Response.json({ error: "No history.", code: "session_not_found" }, { status: 404 });
  });
  pr.failCheck("lint");
  await run(world, SECOND_MS);
  const requests = await requestsDuring(world, () => world.clock.advance(50 * SECOND_MS));

  expect([resumes, requests.length]).toEqual([1, 0]);
  await session.release();
  await world.clock.advance(2 * SECOND_MS);
  expect(news(session)).toEqual(["CI failed"]);
});

describe.each([-30, 30, -3600])("with GitHub's clock %i s ahead of ours", (seconds) => {
  const options = { githubAheadMs: seconds * SECOND_MS };

  test("what is said just after the binding is news, and what was said before is not", async () => {
    const { world } = await followedPr(options);
    const pr = world.openPull();
    pr.comment("reviewer", "Before.");
    await world.clock.advance(5 * SECOND_MS);
    const session = await world.startSession();
    await session.bind(pr);
    await world.clock.advance(SECOND_MS);
    pr.comment("reviewer", "After.");
    pr.review("reviewer", { state: "CHANGES_REQUESTED", body: "Not yet." });
    await world.poll();

    expect((await world.events()).map(({ summary }) => summary)).toEqual(["After.", "Not yet."]);
  });

  test("the agent's own comment is still known as its own", async () => {
    const { world, pr, session } = await followedPr(options);
    await session.commentAs("maintainer", pr, "Fixed in the last push.");
    await world.poll();

    expect(await reasons(world)).toEqual(["own_comment"]);
  });

  test("a spent quota is waited out to its reset", async () => {
    const { world, pr, session } = await followedPr({
      ...options,
      channel: { pollInterval: 10_000 },
    });
    world.github.limit({ form: "quota", waitMs: 5 * MINUTE_MS });
    pr.comment("reviewer", "Hello.");
    const requests = await requestsDuring(world, () => run(world, 5.5 * MINUTE_MS));

    expect(requests.filter(({ wait }) => wait !== undefined)).toHaveLength(1);
    expect(onlyPrompt(session)).toContain("Hello.");
  });
});

test("with adapter.db removed, nothing is told twice, and what had not been told still is", async () => {
  const { world, pr, session } = await followedPr();
  for (const body of ["One.", "Two."]) {
    pr.comment("reviewer", body);
    await world.poll();
  }
  pr.failCheck("lint");
  await world.poll();
  const newer = await world.startSession();
  await newer.bind(pr);
  pr.comment("reviewer", "Three.");
  await world.clock.advance(MINUTE_MS);

  world.adapter.kill();
  const { database } = world.adapter.disk;
  for (const table of ["events", "deliveries", "topics", "watches", "subjects", "marks"]) {
    database.exec(`DELETE FROM ${table}`);
  }
  await world.adapter.start();
  await world.poll(3);

  expect(session.received()).toHaveLength(3);
  expect(onlyPrompt(newer).match(/One\.|Two\.|Three\./g)).toEqual(["Three."]);
  expect(await reasons(world)).toEqual(Array(4).fill("turn_ended"));
});

test("an answer of 200 MB is not read past 32 MiB, and the next poll goes on", async () => {
  const { world, pr, session } = await followedPr();
  const mebibyte = new Uint8Array(1024 * 1024);
  let sent = 0;
  const stop = world.intercept(async (request, next) => {
    if (request.url !== world.github.graphqlUrl) return next(request);
    stop();
    const pull = (body: ReadableStreamDefaultController) =>
      ++sent > 200 ? body.close() : body.enqueue(mebibyte);
    return new Response(new ReadableStream({ pull }));
  });
  pr.comment("reviewer", "Hello.");
  await world.poll();

  expect(sent).toBeLessThan(36);
  expect((await channelStatus(world)).problems).toEqual([expect.stringContaining("32 MiB")]);
  await world.poll();
  expect(onlyPrompt(session)).toContain("Hello.");
});

test.each([
  ["https://git.example.com/acme/widgets/pulls/3", {}, /No channel watches git.example.com.*gitea/],
  ["https://code.alibaba-inc.com/acme/team/widgets/codereview/3", {}, /Aone reviews raise no/],
  ["https://review.example.com/c/3", {}, /knows no forge/],
  [
    "https://github.com/acme/widgets/pull/3",
    { deliverToBoundSessions: false, prWatchEvents: [] },
    /deliverToBoundSessions: true/,
  ],
])("a binding to %s that no channel can watch is said to be so", async (url, channel, why) => {
  const { world, session } = await followedPr({ channel });
  await session.bind({ number: 3, url });

  const { unwatched = [] } = await world.status();
  expect(unwatched.filter((each) => each.url === url)).toEqual([
    { url, sessionId: session.id, why: expect.stringMatching(why) },
  ]);
  expect(unwatched).toHaveLength("prWatchEvents" in channel ? 2 : 1);
});
