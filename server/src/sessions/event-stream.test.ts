import { SessionEventSchema } from "@homeward/openapi";
import { SSEStreamingApi } from "hono/streaming";
import { expect, test, vi } from "vitest";
import {
  MAX_TRANSCRIPT_CHARACTERS,
  MAX_UPDATE_CHARACTERS,
  RETENTION_SWEEP_MS,
  TRANSCRIPT_RETENTION_MS,
  WRITE_BEHIND_MS,
} from "../limits.ts";
import { startDaemon } from "../testing/daemon.fixture.ts";

const CUT = { type: "transcript_cut" };

test("a dormant session's transcript is replayed after a restart, from any id, without waking it", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  await session.prompt("typed");
  const { promptId, lastEventId } = (await session.relay("relayed")).body;
  await daemon.crash();

  const events = (await session.transcript(lastEventId)).map((event) =>
    SessionEventSchema.parse(event),
  );

  expect(events).toMatchObject([
    { id: 5, promptId, type: "turn_admitted", data: { text: "relayed", relayed: true } },
    { id: 6, promptId, type: "turn_started", data: { attempt: 1 } },
    { id: 7, promptId, type: "session_update", data: { update: { content: { text: "Done." } } } },
    { id: 8, promptId, type: "turn_complete", data: { stopReason: "end_turn" } },
  ]);
  expect(await session.transcript()).toHaveLength(8);
  expect(daemon.agents.running.size).toBe(0);
});

test("a stream with no Last-Event-ID starts from now, and follows a turn as it runs", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  await session.prompt("hold");
  const stream = await session.stream();
  const next = stream.next();

  daemon.agents.lastTurn().say("Working.");
  await daemon.clock.advance(WRITE_BEHIND_MS);

  expect((await next).value.data.update.content.text).toBe("Working.");
});

test("a flood with a reader that never reads keeps the newest, within the limit, and holds up nobody", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  await daemon.send("GET", `${session.path}/events`);
  const flooding = await session.prompt("hold");
  const turn = daemon.agents.lastTurn();

  for (let piece = 0; piece < 300; piece += 1) turn.say("x".repeat(100_000));
  await (await daemon.createSession()).prompt("elsewhere");
  turn.end();
  await daemon.clock.advance(0);

  const transcript = await session.transcript();
  expect(JSON.stringify(transcript).length).toBeLessThan(
    MAX_TRANSCRIPT_CHARACTERS + MAX_UPDATE_CHARACTERS,
  );
  expect(transcript.at(-1)).toMatchObject({ id: 303, type: "turn_complete" });
  expect((await session.turn(flooding)).state).toBe("completed");
  expect(daemon.agents.received()).toContain("elsewhere");
});

test("a huge update keeps its shape, and announces the cut", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  await session.prompt("hold");

  const rawOutput = { output: "x".repeat(5_000_000), exitCode: 0 };
  daemon.agents
    .lastTurn()
    .update({ sessionUpdate: "tool_call_update", toolCallId: "1", rawOutput });
  await daemon.clock.advance(WRITE_BEHIND_MS);

  expect((await session.transcript()).at(-1).data.update.rawOutput).toEqual({
    output: `${"x".repeat(32_768)}\n[4967232 more characters were not kept.]`,
    exitCode: 0,
  });
});

test("old transcripts, turns and tool calls are forgotten, but no key and no pending turn", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  const old = await session.prompt("hold", { idempotencyKey: "k" });
  daemon.agents.lastTurn().update({ sessionUpdate: "tool_call", toolCallId: "1", title: "Read" });
  daemon.agents.lastTurn().end();
  const pending = await session.prompt("hold on");

  daemon.clock.jump(TRANSCRIPT_RETENTION_MS);
  await session.bind(7);
  await daemon.clock.advance(RETENTION_SWEEP_MS);

  expect(await session.transcript()).toMatchObject([
    CUT,
    { id: 7, type: "session_metadata_updated" },
  ]);
  expect(daemon.disk.count("tool_calls")).toBe(0);
  expect((await session.turn(old)).code).toBe("prompt_not_found");
  expect((await session.turn(pending)).state).toBe("running");
  expect((await session.prompt("again", { idempotencyKey: "k" })).body).toEqual(old.body);
});

test("an event that a wrong clock dated years ahead keeps no transcript from being forgotten", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  daemon.clock.jump(100 * TRANSCRIPT_RETENTION_MS);
  await session.bind(7);
  daemon.clock.jump(-100 * TRANSCRIPT_RETENTION_MS);
  await daemon.clock.advance(RETENTION_SWEEP_MS);
  expect(await session.transcript()).toHaveLength(1);

  await session.bind(8);
  daemon.clock.jump(TRANSCRIPT_RETENTION_MS);
  await session.bind(9);
  await daemon.clock.advance(RETENTION_SWEEP_MS);

  expect(await session.transcript()).toMatchObject([CUT, { id: 3 }]);
});

test("HEAD answers as the stream would, and opens none", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  const write = vi.spyOn(SSEStreamingApi.prototype, "write");

  const { status, headers } = await daemon.request("HEAD", `${session.path}/events`);

  expect([status, headers.get("Content-Type")]).toEqual([200, "text/event-stream"]);
  expect(write).not.toHaveBeenCalled();
  expect((await daemon.request("HEAD", "/session/unknown/events")).status).toBe(404);
});
