import { HOUR_MS } from "@homeward/base";
import { expect, test } from "vitest";
import { CANCEL_GRACE_MS, MAX_REPLY_CHARACTERS, STALL_MS } from "../limits.ts";
import { startDaemon } from "../testing/daemon.fixture.ts";

test("turns run one at a time in the order of admission, and sessions do not wait for each other", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  await session.prompt("hold");
  const held = daemon.agents.lastTurn();
  const second = await session.prompt("second");
  await session.relay("third");
  await (await daemon.createSession()).prompt("elsewhere");
  expect(await session.turn(second)).toMatchObject({ state: "queued", started: false });

  held.end();
  await daemon.clock.advance(0);

  expect(daemon.agents.received()).toEqual(["hold", "elsewhere", "second", "third"]);
});

test("the reply is what the agent says after its last tool call", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  const admitted = await session.prompt("hold");
  const turn = daemon.agents.lastTurn();

  turn.say("Let me look.");
  turn.update({ sessionUpdate: "tool_call", toolCallId: "1", title: "Read" });
  turn.say("It was ");
  turn.say("a typo.");
  turn.end();
  await daemon.clock.advance(0);

  expect((await session.turn(admitted)).resultText).toBe("It was a typo.");
});

test("an endless reply is cut, and says so", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  const admitted = await session.prompt("hold");

  for (let piece = 0; piece < 20; piece += 1) daemon.agents.lastTurn().say("x".repeat(100_000));
  daemon.agents.lastTurn().end();
  await daemon.clock.advance(0);

  const { resultText } = await session.turn(admitted);
  expect(resultText.slice(MAX_REPLY_CHARACTERS - 1)).toBe("x\n\n[The reply was cut here.]");
});

test.each([
  ["answers with an error", "fail"],
  ["dies", "exited"],
] as const)(
  "when the agent %s the turn fails, and the next runs in the same conversation",
  async (_name, fault) => {
    const daemon = await startDaemon();
    const session = await daemon.createSession();
    const doomed = await session.prompt("hold");
    await session.prompt("next");

    daemon.agents.lastTurn()[fault]("out of memory");
    await daemon.clock.advance(0);

    expect(await session.turn(doomed)).toMatchObject({
      state: "failed",
      error: "The agent failed: out of memory",
    });
    expect(daemon.agents.turns.map((turn) => [turn.text, turn.conversation])).toEqual([
      ["hold", "conversation-1"],
      ["next", "conversation-1"],
    ]);
  },
);

test("a cancel ends the running turn, and queued turns go on", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  const running = await session.prompt("hold");
  await session.prompt("next");

  expect((await daemon.post(`${session.path}/cancel`)).status).toBe(204);

  expect(await session.turn(running)).toMatchObject({ state: "cancelled", started: true });
  expect(daemon.agents.received()).toEqual(["hold", "next"]);
});

test("an agent that ignores a cancel is ended", async () => {
  const daemon = await startDaemon();
  daemon.agents.obeysCancel = false;
  const session = await daemon.createSession();
  const running = await session.prompt("hold");

  await daemon.post(`${session.path}/cancel`);
  expect((await session.turn(running)).state).toBe("running");
  await daemon.clock.advance(CANCEL_GRACE_MS);

  expect((await session.turn(running)).state).toBe("cancelled");
  expect(daemon.agents.running.size).toBe(0);
});

test("an agent that hangs keeps its place until another session needs it", async () => {
  const daemon = await startDaemon({ maxLiveSessions: 1 });
  const session = await daemon.createSession();
  const hung = await session.prompt("hold");
  await daemon.clock.advance(STALL_MS - 1);
  await expect(daemon.createSession()).rejects.toThrow("maxLiveSessions");

  await daemon.clock.advance(5 * HOUR_MS);
  expect((await session.turn(hung)).state).toBe("running");
  await (await daemon.createSession()).prompt("my turn");

  expect(await session.turn(hung)).toMatchObject({
    state: "failed",
    error: expect.stringContaining("silent"),
  });
  expect(daemon.agents.received()).toEqual(["hold", "my turn"]);
});

test("a leap of the clock ends no turn and no client", async () => {
  const daemon = await startDaemon({ maxLiveSessions: 1 });
  const session = await daemon.createSession();
  const running = await session.prompt("hold");

  daemon.clock.jump(24 * HOUR_MS);

  await expect(daemon.createSession()).rejects.toThrow("maxLiveSessions");
  expect((await session.turn(running)).state).toBe("running");
  expect((await session.detach()).status).toBe(204);
});
