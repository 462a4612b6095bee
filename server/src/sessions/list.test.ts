import { DAY_MS } from "@homeward/base";
import { PrBindingsSchema, SessionListSchema } from "@homeward/openapi";
import { expect, test } from "vitest";
import { prUrl, startDaemon, type TestDaemon } from "../testing/daemon.fixture.ts";

async function mostRecentlyActive(daemon: TestDaemon) {
  return (await daemon.get("/sessions")).sessions[0].sessionId;
}

test("the snapshot has a row for each bound session and a tombstone for each that unbound", async () => {
  const daemon = await startDaemon();
  await daemon.createSession();
  const bound = await daemon.createSession({ sourceType: "channel" });
  const unbound = await daemon.createSession();
  await daemon.clock.advance(1000);
  await bound.bind(7);
  await bound.prompt("hold");
  await unbound.bind(8);
  await unbound.unbind(prUrl(8));

  const then = "2026-11-04T09:00:01.000Z";
  expect(PrBindingsSchema.parse(await daemon.snapshot())).toEqual({
    partial: false,
    bindings: [
      {
        sessionId: bound.id,
        workspaceCwd: "/srv/widgets",
        sourceType: "channel",
        updatedAt: then,
        promptedAt: then,
        busy: true,
        prs: [{ number: 7, url: prUrl(7), boundAt: then }],
      },
      { sessionId: unbound.id, prs: [] },
    ],
  });
});

test("archived, hidden and deleted sessions are not in the snapshot, even as tombstones", async () => {
  const daemon = await startDaemon();
  const sessions = [];
  for (const sourceType of ["default", "default", "agent", "agent-host"]) {
    const session = await daemon.createSession({ sourceType });
    await session.bind(7);
    sessions.push(session.id);
  }
  expect((await daemon.snapshot()).bindings).toHaveLength(2);

  await daemon.post("/sessions/archive", { sessionIds: [sessions[0]] });
  await daemon.post("/sessions/delete", { sessionIds: [sessions[1]] });

  expect(await daemon.snapshot()).toEqual({ bindings: [], partial: false });
  expect(SessionListSchema.parse(await daemon.get("/sessions")).sessions).toMatchObject([
    { sessionId: sessions[0], state: "archived" },
  ]);
});

test("the number of sessions never makes the snapshot partial", async () => {
  const daemon = await startDaemon({ maxLiveSessions: 300 });
  for (let number = 1; number <= 300; number += 1)
    await (await daemon.createSession()).bind(number);
  const { bindings, partial } = await daemon.snapshot();
  expect([bindings.length, partial]).toEqual([300, false]);
});

test("a typed prompt is activity, and a resume or a relayed turn is not", async () => {
  const daemon = await startDaemon();
  const older = await daemon.createSession();
  const newer = await daemon.createSession();
  await older.detach();
  await daemon.clock.advance(1000);

  await older.resume();
  await older.relay("CI failed.");
  expect(await mostRecentlyActive(daemon)).toBe(newer.id);
  await older.prompt("Carry on.");
  expect(await mostRecentlyActive(daemon)).toBe(older.id);
});

test("the latest activity wins even when the clock was set back, across a restart", async () => {
  const daemon = await startDaemon();
  const first = await daemon.createSession();
  await daemon.createSession();

  daemon.clock.jump(-DAY_MS);
  await daemon.crash();
  await first.bind(7);

  expect(await mostRecentlyActive(daemon)).toBe(first.id);
});

test.each(["/sessions/pr-bindings", "/sessions"])(
  "the ETag of %s changes when its body does",
  async (path) => {
    const daemon = await startDaemon();
    const session = await daemon.createSession();
    await session.bind(7);
    await session.detach();
    let etag = "none";
    async function poll() {
      const answer = await daemon.request("GET", path, undefined, { "If-None-Match": etag });
      etag = answer.headers.get("ETag") ?? "none";
      return answer.status;
    }

    expect([await poll(), await poll()]).toEqual([200, 304]);
    await daemon.crash();
    expect(await poll()).toBe(304);
    await session.resume();
    await session.relay("hold");
    expect([await poll(), await poll()]).toEqual([200, 304]);
    daemon.agents.lastTurn().end();
    await daemon.clock.advance(0);
    expect(await poll()).toBe(200);
  },
);

test("a session tells why its last turn failed, across a restart, until another begins", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  const lastFailure = async () => (await daemon.get("/sessions")).sessions[0].lastFailure;
  await session.prompt("hold");
  daemon.agents.lastTurn().fail("out of memory");
  await daemon.clock.advance(0);
  expect(await lastFailure()).toBe("The agent failed: out of memory");

  await daemon.crash();
  expect(await lastFailure()).toContain("The agent failed");
  await session.resume();
  await session.prompt("hold");
  await daemon.clock.advance(0);
  expect(await lastFailure()).toBeUndefined();
});
