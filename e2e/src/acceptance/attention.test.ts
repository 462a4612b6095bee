import { HOUR_MS, isoTime, MINUTE_MS, SECOND_MS } from "@homeward/base";
import { clientOf, createWorld, type World } from "@homeward/conformance/world";
import { unwrap } from "@homeward/sdk";
import { expect, test } from "vitest";
import { allow, followedPr, numbered, pollFor, reasons } from "./story.fixture.ts";

const RELAYED = "[GitHub]";

async function kinds(world: World) {
  return (await world.attention()).map(({ kind }) => kind);
}

async function onlyItem(world: World) {
  const items = await world.attention();
  expect(items).toHaveLength(1);
  return items[0]!;
}

function dismiss(world: World, ids?: string[]) {
  return world.channels.POST("/channels/dismiss", { body: { ids } });
}

test("a day on which all goes well puts nothing on the list", async () => {
  const { world, pr, session } = await followedPr();
  await session.hold();
  pr.failCheck("lint");
  pr.comment("reviewer", "Hello.");
  await pollFor(world, 20);
  world.github.fail({ kind: "status", status: 502 });
  await world.poll();
  expect(await kinds(world)).toEqual([]);
  await session.release();
  await world.poll(2);
  expect([await kinds(world), await reasons(world)]).toEqual([[], ["turn_ended", "turn_ended"]]);
});

test("all that the hourly limit holds is one item, which goes with the hour", async () => {
  const { world, pr, session } = await followedPr({ channel: { maxWakesPerHour: 1 } });
  const others = numbered(2, () => world.openPull());
  for (const other of others) await session.bind(other);
  pr.comment("reviewer", "First.");
  await world.poll();
  for (const other of others) numbered(3, (n) => other.comment("reviewer", `Remark ${n}.`));
  await world.poll();

  const item = await onlyItem(world);
  expect(item).toMatchObject({ kind: "waiting", events: 6, prUrls: others.map(({ url }) => url) });
  expect(item.cause).toMatch(/hourly limit.* 6 events wait on acme\/widgets#\d+ and 1 other\./);
  expect(item.remedy).toContain("maxWakesPerHour");
  await pollFor(world, 130);
  expect(await kinds(world)).toEqual([]);
});

test("a poll that hangs is listed 160 s after the last good one, while it still hangs", async () => {
  const { world, session } = await followedPr();
  const lastGood = isoTime(world.clock.now());
  const release = Promise.withResolvers<void>();
  const stop = world.intercept(async (request, next) => {
    if (!request.url.startsWith(session.daemon.baseUrl)) await release.promise;
    return next(request);
  });
  await world.clock.advance(145 * SECOND_MS);
  const polling = world.adapter.call(({ poll }) => poll());
  expect(await kinds(world)).toEqual([]);
  await world.clock.advance(15 * SECOND_MS);
  expect(await onlyItem(world)).toMatchObject({
    kind: "channel",
    channel: "github",
    since: lastGood,
  });

  stop();
  release.resolve();
  await polling;
  expect(await kinds(world)).toEqual([]);
});

test("an outage is listed once two polls have failed, with GitHub's answer", async () => {
  const { world } = await followedPr();
  world.github.fail({ kind: "status", status: 503 }, { times: Infinity });
  await world.poll(3);
  expect((await onlyItem(world)).cause).toMatch(/^github: .*503/);
  world.github.heal();
  await world.poll();
  expect(await kinds(world)).toEqual([]);
});

test("a token that is revoked while all is well is listed at the next poll, and after a restart", async () => {
  const { world } = await followedPr();
  world.github.revokeToken(world.github.token);
  await world.poll();
  const { id, cause } = await onlyItem(world);
  expect(cause).toMatch(/^github: .*token/);
  await pollFor(world, 10);
  await world.restart();
  await world.poll();
  expect((await onlyItem(world)).id).toBe(id);
});

test("a token that cannot read notifications is listed at once, and hides no outage", async () => {
  const github = { tokenKind: "fine-grained" } as const;
  const { world } = await followedPr({ channel: { publicReplies: true }, github });
  expect((await onlyItem(world)).cause).toMatch(/^github: .*cannot read notifications/);

  world.github.fail({ kind: "status", status: 502 }, { times: Infinity });
  await world.poll(3);
  expect((await world.attention()).map(({ cause }) => cause)).toEqual([
    expect.stringContaining("cannot read notifications"),
    expect.stringContaining("502"),
  ]);
});

test("notifications that keep failing are listed, though all else is well", async () => {
  const { world } = await followedPr({ channel: { publicReplies: true } });
  const when = ({ path }: { path: string }) => path.startsWith("/notifications");
  world.github.fail({ kind: "status", status: 502 }, { when, times: 4 });
  await world.poll(4);
  expect((await onlyItem(world)).cause).toMatch(/^github: Notifications could not be read/);
  await world.poll(2);
  expect(await kinds(world)).toEqual([]);
});

test("a follower's lost history is one item, with the command that mends it", async () => {
  const { world, pr, session } = await followedPr();
  world.daemon.agent.refuseRestore("missing");
  pr.comment("reviewer", "Hello.");
  await world.poll();
  const item = await onlyItem(world);
  expect(item).toMatchObject({ kind: "agent", sessionId: session.id, events: 1 });
  expect(item.remedy).toContain(`homeward fresh ${session.id}`);

  const params = { path: { id: session.id } };
  await unwrap(clientOf(world.daemon).POST("/session/{id}/fresh", { params }));
  world.daemon.agent.refuseRestore(undefined);
  await world.poll();
  expect(await kinds(world)).toEqual([]);
});

test.each(["usage_limit", "login"] as const)("a hold for %s is one item at once", async (cause) => {
  const { world, pr } = await followedPr();
  const otherPr = world.openPull();
  await (await world.startSession()).bind(otherPr);
  const resetsAt = world.clock.now() + HOUR_MS;
  world.daemon.agent.on(RELAYED, { kind: "fail", message: "No. Not now.", cause, resetsAt });
  pr.comment("reviewer", "Hello.");
  await world.poll(2);
  otherPr.failCheck("lint");
  await world.poll();

  const item = await onlyItem(world);
  expect(item).toMatchObject({ kind: "agent", events: 2, prUrls: [pr.url, otherPr.url] });
  expect(item.cause).toContain("(No. Not now).");
  expect(item.remedy).toContain("homeward replay");
  expect(item.retryAt !== undefined).toBe(cause === "usage_limit");
});

test("a model's outage is listed once an event has waited ten minutes for it", async () => {
  const { world, pr } = await followedPr();
  world.daemon.agent.on(RELAYED, { kind: "fail", message: "Overloaded.", cause: "outage" });
  pr.comment("reviewer", "Hello.");
  await world.poll(9);
  expect(await kinds(world)).toEqual([]);
  await world.poll(3);
  expect((await onlyItem(world)).cause).toContain("Overloaded");
});

test("a permission request is listed with the events behind it, and cannot be dismissed", async () => {
  const { world, pr, session } = await followedPr();
  const result = { output: "", exitCode: 0 };
  world.daemon.agent.on("push", { kind: "shell", command: "git push", ask: true, result });
  await session.type("push");
  pr.failCheck("lint");
  await pollFor(world, 45);

  const item = await onlyItem(world);
  expect(item).toMatchObject({ kind: "permission", sessionId: session.id, events: 1 });
  expect((await dismiss(world, [item.id])).error).toMatchObject({ code: "item_not_dismissible" });
  expect((await dismiss(world)).data?.items).toHaveLength(1);
});

test("a checkout on another branch is listed only once an event has waited for it", async () => {
  const { world, pr } = await followedPr();
  world.daemon.clone.switchTo("experiment");
  await pollFor(world, 30);
  expect(await kinds(world)).toEqual([]);
  pr.failCheck("lint");
  await world.poll(7);
  expect(await onlyItem(world)).toMatchObject({
    kind: "held",
    cause: expect.stringContaining("is on experiment"),
  });

  pr.comment("reviewer", "Hello.");
  await world.poll(7);
  expect(await kinds(world)).toEqual(["held"]);
  world.daemon.clone.switchTo("main");
  await world.poll(2);
  expect(await kinds(world)).toEqual([]);
});

test("an alert behind a long turn is listed after 30 minutes, and a silent agent after 60", async () => {
  const { world, pr, session } = await followedPr();
  await session.hold();
  pr.failCheck("lint");
  await pollFor(world, 40);
  expect(await kinds(world)).toEqual(["waiting"]);
  await pollFor(world, 25);
  expect(await onlyItem(world)).toMatchObject({ kind: "silent", events: 1 });
});

test("a comment that is queued behind turn after turn is listed after an hour", async () => {
  const { world, pr, session } = await followedPr();
  const gates = ["one", "two"];
  for (const gate of gates) {
    world.daemon.agent.on(gate, { kind: "hold", gate }, { kind: "reply", text: "Done." });
    await session.type(gate);
  }
  pr.comment("reviewer", "Hello.");
  await pollFor(world, 50);
  expect([await kinds(world), await reasons(world)]).toEqual([[], ["admitted"]]);
  expect((await world.events())[0]!.explanation).toContain("in the session's queue");
  world.daemon.agent.release("one");
  await pollFor(world, 20);
  expect(await onlyItem(world)).toMatchObject({ kind: "waiting", events: 1 });
});

test("a look-up that keeps failing is listed after ten minutes", async () => {
  const world = await createWorld();
  const session = await world.startSession();
  const result = { output: "https://github.com/acme/widgets/pull/7\n", exitCode: 0 };
  world.daemon.agent.on("Open it", { kind: "shell", command: "gh pr create --fill", result });
  await session.type("Open it");
  await world.poll(5);
  expect(await kinds(world)).toEqual([]);
  await world.poll(6);
  expect(await onlyItem(world)).toMatchObject({ kind: "lookup", sessionId: session.id });
});

test("a binding that no channel watches, and a pull request that cannot be read, are listed", async () => {
  const { world, session, repository } = await followedPr();
  await session.bind({ number: 3, url: "https://git.example.com/acme/tools/pulls/3" });
  repository.loseAccess();
  await world.poll(2);
  expect((await world.attention()).map(({ cause }) => cause)).toEqual([
    expect.stringMatching(/^acme\/widgets#\d+ cannot be read/),
    "https://git.example.com/acme/tools/pulls/3 is bound, but not watched.",
  ]);
});

test("a pull request that could not be read leaves the list once nobody follows it", async () => {
  const { world, pr, session, repository } = await followedPr();
  world.daemon.agent.on(RELAYED, { kind: "fail", message: "Crashed." });
  pr.comment("reviewer", "Hello.");
  await world.poll(2);
  repository.loseAccess();
  await world.poll();
  expect(await kinds(world)).toEqual(["dead", "unreadable"]);
  await session.unbind(pr);
  await world.poll();
  expect(await kinds(world)).toEqual(["dead"]);
});

test("a sender who waits is listed until they are allowed", async () => {
  const { world, pr } = await followedPr({ channel: { senderPolicy: "pairing" } });
  pr.comment("reviewer", "Hello.");
  await pollFor(world, 15);
  expect((await onlyItem(world)).remedy).toContain("homeward allow reviewer");
  await allow(world, "reviewer");
  await world.poll();
  expect(await kinds(world)).toEqual([]);
});

test("a dismissal lasts through a restart, and hides no later death", async () => {
  const { world, pr } = await followedPr();
  world.daemon.agent.on(RELAYED, { kind: "fail", message: "Crashed." });
  pr.comment("reviewer", "One.");
  await world.poll(2);
  const { id } = await onlyItem(world);
  expect((await dismiss(world, [id, "00000000"])).error).toMatchObject({ code: "item_not_found" });
  expect(await kinds(world)).toEqual(["dead"]);

  const { data } = await dismiss(world, [` ${id.toUpperCase()}`]);
  expect(data).toMatchObject({ items: [], dismissed: [{ id }] });
  await world.restart();
  await pollFor(world, 30);
  expect(await kinds(world)).toEqual([]);
  pr.comment("reviewer", "Two.");
  await world.poll(2);
  expect((await onlyItem(world)).cause).toMatch(/^2 events on .* ended dead/);
});

test("a dismissed outage is listed again when it comes back another day", async () => {
  const { world } = await followedPr();
  for (const _ of ["Monday", "Tuesday"]) {
    world.github.fail({ kind: "status", status: 503 }, { times: Infinity });
    await world.poll(3);
    expect(await kinds(world)).toEqual(["channel"]);
    await dismiss(world);
    world.github.heal();
    await pollFor(world, 20);
  }
});

test("a pause is listed until its pull request is merged", async () => {
  const { world, pr } = await followedPr({ channel: { maxAutoWakes: 1 } });
  pr.failCheck("lint");
  await world.poll(2);
  expect((await onlyItem(world)).remedy).toMatch(/homeward resume acme\/widgets#\d+$/);
  pr.merge();
  await world.poll(2);
  expect(await kinds(world)).toEqual([]);
});

test("a full disk is listed until a write has worked", async () => {
  const { world, pr } = await followedPr();
  world.daemon.disk.atCommit = () => "fail";
  pr.comment("reviewer", "Hello.");
  await world.poll();
  expect((await onlyItem(world)).cause).toMatch(/^daemon.db cannot be written/);
  world.daemon.disk.atCommit = () => "commit";
  await world.poll(2);
  expect(await kinds(world)).toEqual([]);
});

test("a full disk that the hourly clean-up met leaves the list once there is room", async () => {
  const { world } = await followedPr();
  world.clock.jump(HOUR_MS);
  world.adapter.disk.atCommit = () => "fail";
  await world.poll();
  world.adapter.disk.atCommit = () => "commit";
  await world.poll(3);
  expect(await kinds(world)).toEqual([]);
});

test("one of two daemons that hangs is an item within 2 s, and hides nothing of the other's", async () => {
  const { world, pr } = await followedPr({ daemons: 2 });
  await unwrap(world.channels.POST("/channels/pause", { body: { pr: pr.url } }));
  const { baseUrl } = world.daemons[1]!;
  world.intercept((request, next) =>
    request.url.startsWith(baseUrl) ? new Promise(() => {}) : next(request),
  );
  const listing = world.attention();
  await world.clock.advance(2 * SECOND_MS);
  expect(await listing).toMatchObject([
    { kind: "daemon", cause: expect.stringContaining(baseUrl) },
    { kind: "paused" },
  ]);
});

test("a laptop that has slept is not told that its polls are late", async () => {
  const { world } = await followedPr();
  await world.adapter.call(({ start }) => start());
  await world.clock.advance(MINUTE_MS);
  world.clock.jump(8 * HOUR_MS);
  expect(await kinds(world)).toEqual([]);
});
