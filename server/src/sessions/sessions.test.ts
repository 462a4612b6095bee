import { expect, test } from "vitest";
import { AGENT_START_MS, CLIENT_EXPIRY_MS } from "../limits.ts";
import { startDaemon, type TestDaemon } from "../testing/daemon.fixture.ts";

async function sleepingSession(daemon: TestDaemon) {
  const session = await daemon.createSession();
  await session.prompt("first");
  await session.detach();
  return session;
}

const refusal = (status: number, code: string) => ({ status, body: { code } });

test("a session with no client finishes its turns, and then costs nothing", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  await session.prompt("hold");

  await session.detach();
  expect((await session.describe()).state).toBe("live");
  daemon.agents.lastTurn().end();
  await daemon.clock.advance(0);

  expect(daemon.agents.running.size).toBe(0);
  expect(await session.prompt("anyone?")).toMatchObject(refusal(404, "session_not_found"));
});

test("a client that vanished expires, unless it is heard from or holds a stream", async () => {
  const daemon = await startDaemon();
  const [gone, talking, watching] = [
    await daemon.createSession(),
    await daemon.createSession(),
    await daemon.createSession(),
  ];
  const streamed = Array.fromAsync(
    await watching.stream({ "X-Qwen-Client-Id": watching.clientId }),
  );

  await daemon.clock.advance(CLIENT_EXPIRY_MS - 1);
  await talking.prompt("still here", {}, { "X-Qwen-Client-Id": talking.clientId });
  await daemon.clock.advance(CLIENT_EXPIRY_MS - 1);

  const sessions = await Promise.all([gone, talking, watching].map((each) => each.describe()));
  expect(sessions.map((each) => each.state)).toEqual(["dormant", "live", "live"]);
  await daemon.stop();
  await streamed;
});

test("resumes that arrive together wake one agent, with its conversation, and each is a client", async () => {
  const daemon = await startDaemon();
  const session = await sleepingSession(daemon);

  const [one, other] = await Promise.all([session.resume(), session.resume()]);
  await session.detach(one.body.clientId);
  await session.prompt("second");

  expect(daemon.agents.history).toEqual(["launch 1", "launch 2"]);
  expect(daemon.agents.lastTurn()).toMatchObject({
    text: "second",
    conversation: "conversation-1",
  });
  expect(await session.detach(one.body.clientId)).toMatchObject(refusal(400, "invalid_client_id"));
  expect((await session.detach(other.body.clientId)).status).toBe(204);
});

test("a session that never had a turn wakes even though its agent kept nothing", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  await session.detach();
  expect((await session.resume()).status).toBe(200);
});

test("a session that its agent has lost is refused for good, and never replaced by a blank one", async () => {
  const daemon = await startDaemon();
  const session = await sleepingSession(daemon);
  daemon.agents.conversations.clear();

  expect(await session.resume()).toMatchObject(refusal(404, "session_not_found"));
  expect(daemon.agents.running.size).toBe(0);
});

test("an agent that cannot start is a refusal that may pass", async () => {
  const daemon = await startDaemon();
  const session = await sleepingSession(daemon);

  daemon.agents.start = "fails";
  const refused = await session.resume();
  expect(refused).toMatchObject(refusal(503, "agent_unavailable"));
  expect(refused.headers.get("Retry-After")).toBe("5");

  daemon.agents.start = "works";
  expect((await session.resume()).status).toBe(200);
});

test("an agent that hangs as it starts is ended, and leaves no session", async () => {
  const daemon = await startDaemon();
  daemon.agents.start = "hangs";

  const creating = daemon.post("/session");
  await daemon.clock.advance(AGENT_START_MS);

  expect((await creating).body.error).toContain("not ready within 60 seconds");
  expect(daemon.agents.running.size).toBe(0);
  expect(await daemon.get("/sessions")).toEqual({ sessions: [] });
});

test("a session that is archived while it wakes stays archived", async () => {
  const daemon = await startDaemon();
  const session = await sleepingSession(daemon);
  daemon.agents.start = "hangs";

  const resuming = session.resume();
  await daemon.clock.advance(0);
  await daemon.post("/sessions/archive", { sessionIds: [session.id] });

  expect(await resuming).toMatchObject(refusal(409, "session_archived"));
  expect(daemon.agents.running.size).toBe(0);
});

test("no more sessions wake than maxLiveSessions allows", async () => {
  const daemon = await startDaemon({ maxLiveSessions: 1 });
  const sleeping = await sleepingSession(daemon);
  const awake = await daemon.createSession();

  expect(await sleeping.resume()).toMatchObject(refusal(503, "session_limit_exceeded"));
  await awake.detach();
  expect((await sleeping.resume()).status).toBe(200);
});

test("an unknown agent is refused with the names that would do", async () => {
  const daemon = await startDaemon();
  expect((await daemon.post("/session", { agent: "tset" })).body).toEqual({
    code: "agent_not_found",
    error: 'No agent is named "tset". The known agents are test.',
  });
});

test("closing cancels the pending turns for all to see, and keeps the session and its bindings", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  await session.bind(7);
  const running = await session.prompt("hold");
  const queued = await session.prompt("queued");

  expect((await daemon.request("DELETE", session.path)).status).toBe(204);

  expect(await session.turn(running)).toMatchObject({ state: "cancelled", started: true });
  expect(await session.turn(queued)).toMatchObject({ state: "cancelled", started: false });
  const lastEvents = (await session.transcript()).slice(-3).map((event) => event.type);
  expect(lastEvents).toEqual(["turn_cancelled", "turn_cancelled", "session_closed"]);
  expect(await session.describe()).toMatchObject({ state: "dormant", prs: [{ number: 7 }] });
  await session.resume();
  expect(daemon.agents.received()).toEqual(["hold"]);
});

test("archiving and unarchiving say what became of each id", async () => {
  const daemon = await startDaemon();
  const { id, resume } = await daemon.createSession();
  const ask = async (verb: string) =>
    (await daemon.post(`/sessions/${verb}`, { sessionIds: [id, id, "unknown"] })).body;
  const rest = { notFound: ["unknown"], errors: [] };

  expect(await ask("archive")).toEqual({ archived: [id], alreadyArchived: [], ...rest });
  expect(await ask("archive")).toEqual({ archived: [], alreadyArchived: [id], ...rest });
  expect(await resume()).toMatchObject(refusal(409, "session_archived"));
  expect(await ask("unarchive")).toEqual({ unarchived: [id], alreadyActive: [], ...rest });
  expect(await ask("unarchive")).toEqual({ unarchived: [], alreadyActive: [id], ...rest });
  expect((await resume()).status).toBe(200);
});

test("deleting ends the agent, tells whoever is watching, and keeps only that a pending turn was cancelled", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  await session.bind(7);
  const done = await session.prompt("done");
  const pending = await session.prompt("hold", { idempotencyKey: "k" });
  const streamed = Array.fromAsync(await session.stream());

  const { body } = await daemon.post("/sessions/delete", { sessionIds: [session.id] });

  expect(body).toEqual({ removed: [session.id], notFound: [], errors: [] });
  expect(await streamed).toMatchObject([
    { type: "turn_cancelled", promptId: pending.body.promptId },
    { type: "session_closed" },
  ]);
  expect(await session.resume()).toMatchObject(refusal(404, "session_not_found"));
  expect((await session.turn(done)).code).toBe("session_not_found");
  expect(await session.turn(pending)).toMatchObject({ state: "cancelled", promptText: "" });
  const tables = ["sessions", "idempotency_keys", "events", "bindings", "agent_processes"];
  expect(tables.filter((table) => daemon.disk.count(table) !== 0)).toEqual([]);
});

test("the mode and the model outlast a sleep and a crash, as chosen and as changed in a turn", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession({ mode: "plan", model: "large" });
  await session.prompt("hold");
  daemon.agents.lastTurn().changeMode("acceptEdits");
  daemon.agents.lastTurn().say("Planned.");
  daemon.agents.lastTurn().end();
  await session.detach();
  await daemon.clock.advance(0);
  await daemon.crash();
  const kept = { mode: "acceptEdits", model: "large" };
  expect(await session.describe()).toMatchObject({ state: "dormant", ...kept });

  await daemon.post(`${session.path}/resume`, {});
  await daemon.post(`${session.path}/prompt`, { prompt: [{ type: "text", text: "Go on." }] });
  await daemon.clock.advance(0);
  expect(daemon.agents.lastTurn()).toMatchObject({ text: "Go on.", choice: kept });
});
