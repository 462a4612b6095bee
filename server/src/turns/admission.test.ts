import { expect, test } from "vitest";
import { RELAYED, startDaemon } from "../testing/daemon.fixture.ts";

test("an admitted prompt reaches the agent, and its turn holds the reply", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();

  const admitted = await session.prompt("Fix the lint error.");

  expect(admitted.status).toBe(202);
  expect(daemon.agents.received()).toEqual(["Fix the lint error."]);
  expect(await session.turn(admitted)).toEqual({
    state: "completed",
    started: true,
    promptText: "Fix the lint error.",
    stopReason: "end_turn",
    resultText: "Done.",
  });
});

test("the sixth pending turn is refused, and its key is not used up", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  for (const text of ["hold", "2", "3", "4", "5"]) await session.prompt(text);

  const refused = await session.prompt("6", { idempotencyKey: "six" });
  expect(refused).toMatchObject({ status: 503, body: { code: "prompt_queue_full" } });
  expect(refused.headers.get("Retry-After")).toBe("5");

  daemon.agents.lastTurn().end();
  await daemon.clock.advance(0);
  await session.prompt("6", { idempotencyKey: "six" });
  expect(daemon.agents.received()).toEqual(["hold", "2", "3", "4", "5", "6"]);
});

test("relayed turns never take the room of a typed prompt, which has as much of its own", async () => {
  const daemon = await startDaemon({ maxPendingTurns: 2 });
  const session = await daemon.createSession();
  for (const text of ["hold", "CI failed."]) await session.relay(text);

  const statuses = [(await session.relay("A review.")).status];
  for (const text of ["1", "2", "3"]) statuses.push((await session.prompt(text)).status);

  expect(statuses).toEqual([503, 202, 202, 503]);
});

test("a repeated key gets its first admission when the session is full, dormant or archived", async () => {
  const daemon = await startDaemon({ maxPendingTurns: 1 });
  const session = await daemon.createSession();
  const first = await session.prompt("hold", { idempotencyKey: "k" });
  const repeat = () => session.prompt("other text", { idempotencyKey: "k" });
  const same = { status: 202, body: first.body };

  expect(await repeat()).toMatchObject(same);
  await daemon.request("DELETE", session.path);
  expect(await repeat()).toMatchObject(same);
  await daemon.post("/sessions/archive", { sessionIds: [session.id] });
  expect(await repeat()).toMatchObject(same);
  expect(daemon.agents.received()).toEqual(["hold"]);
});

test("a key belongs to its session", async () => {
  const daemon = await startDaemon();
  await (await daemon.createSession()).prompt("one", { idempotencyKey: "k" });
  await (await daemon.createSession()).prompt("two", { idempotencyKey: "k" });
  expect(daemon.agents.received()).toEqual(["one", "two"]);
});

test("prompts that arrive together share one commit, and one key among them gets one turn", async () => {
  const daemon = await startDaemon({ maxPendingTurns: 100, defer: setImmediate });
  const session = await daemon.createSession();
  await session.prompt("hold");
  await expect.poll(daemon.agents.received).toEqual(["hold"]);
  const commitsBefore = daemon.disk.commits;

  const keys = Array.from({ length: 32 }, (_, index) => `key-${index % 16}`);
  const answers = await Promise.all(
    keys.map((key) => session.prompt(key, { idempotencyKey: key })),
  );

  expect(daemon.disk.commits - commitsBefore).toBe(1);
  expect(new Set(answers.map((answer) => answer.body.promptId)).size).toBe(16);
  expect(await session.describe()).toMatchObject({ pendingTurns: 17 });
});

test("settling returns a key's admission, or voids the key for good", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  const { promptId } = (await session.prompt("landed", { idempotencyKey: "landed" })).body;
  await daemon.crash();

  expect((await session.settle("landed")).body).toEqual({ outcome: "admitted", promptId });
  expect((await session.settle("late")).body).toEqual({ outcome: "voided" });
  expect(await session.describe()).toMatchObject({ state: "dormant" });

  await daemon.crash();
  await session.resume();
  expect(await session.prompt("late", { idempotencyKey: "late" })).toMatchObject({
    status: 409,
    body: { code: "idempotency_key_voided" },
  });
  expect((await session.settle("late")).body).toEqual({ outcome: "voided" });
});

test("a settle that races its prompt agrees with what the agent got", async () => {
  const daemon = await startDaemon({ defer: setImmediate });
  const session = await daemon.createSession();

  const [prompted, settled] = await Promise.all([
    session.prompt("racing", { idempotencyKey: "k" }),
    session.settle("k"),
  ]);

  expect([prompted.status, settled.body.outcome]).toEqual([409, "voided"]);
  expect(daemon.agents.received()).toEqual([]);
});

test.each([
  ["all three keys", RELAYED, true],
  ["no channel marker", { ...RELAYED, "qwen.channel.prompt": undefined }, false],
  ["a marker that is not true", { ...RELAYED, "qwen.daemon.channelBoundRelay": "true" }, false],
  ["a wrong credential", { ...RELAYED, "qwen.daemon.channelPromptAuthorization": "no" }, false],
])(
  "a prompt with %s is admitted, and is relayed only if all three are right",
  async (_name, _meta, relayed) => {
    const daemon = await startDaemon();
    const session = await daemon.createSession();

    await session.prompt("CI failed.", { _meta });

    const transcript = await session.transcript();
    expect(transcript[0].type).toBe("turn_admitted");
    expect(transcript[0].data).toEqual({ text: "CI failed.", relayed });
    const everythingShown = JSON.stringify([transcript, daemon.logged, daemon.agents.received()]);
    expect(everythingShown).not.toContain("the-relay-credential");
  },
);

test("a prompt that names a client who is not attached is refused", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  const refused = await session.prompt("hello", {}, { "X-Qwen-Client-Id": "stranger" });
  expect(refused).toMatchObject({ status: 400, body: { code: "invalid_client_id" } });
  expect(daemon.agents.received()).toEqual([]);
});

test("text reaches the agent and the turn exactly as it was sent", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  const text = "nul \0, quote ', newline \r\n, 绑定 🧭";

  const admitted = await session.prompt(text);

  expect(daemon.agents.received()).toEqual([text]);
  expect((await session.turn(admitted)).promptText).toBe(text);
  expect((await session.describe()).title).toBe("nul , quote ', newline , 绑定 🧭");
});

test("a key that a prompt covers settles as that prompt, however often it is asked", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  const _meta = { ...RELAYED, "homeward.coveredKeys": ["comment-1"] };
  const { promptId } = (await session.prompt("Two comments.", { _meta })).body;

  for (const _ of [1, 2])
    expect((await session.settle("comment-1")).body).toEqual({ outcome: "admitted", promptId });
  expect((await daemon.post("/session/nobody/settle", { idempotencyKey: "k" })).status).toBe(404);
});

test("only a typed prompt counts as a person's, and only the first gives the title", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  await session.bind(7);
  const promptedAt = async () => (await daemon.snapshot()).bindings[0].promptedAt;

  await session.relay("CI failed.");
  expect(await promptedAt()).toBeUndefined();
  await session.prompt("Thanks.");
  expect(Date.parse(await promptedAt())).toBe(daemon.clock.now());
  expect((await session.describe()).title).toBe("CI failed.");
});

test("a dormant session admits nothing, and nor does a daemon that is stopping", async () => {
  let hold = false;
  const held = [];
  const daemon = await startDaemon({
    defer: (work) => (hold ? held.push(work) : queueMicrotask(work)),
  });
  const [dormant, live] = [await daemon.createSession(), await daemon.createSession()];
  await daemon.request("DELETE", dormant.path);
  expect((await dormant.prompt("hello")).status).toBe(404);

  hold = true;
  const late = live.prompt("hello");
  await expect.poll(() => held).not.toEqual([]);
  hold = false;
  const stopped = daemon.stop();
  for (const work of held) work();
  await stopped;
  expect((await late).status).toBe(503);
});
