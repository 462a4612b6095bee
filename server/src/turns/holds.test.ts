import { DAY_MS, HOUR_MS, isoTime, MINUTE_MS } from "@homeward/base";
import { settle } from "@homeward/testkit/clock.fixture.ts";
import { expect, test } from "vitest";
import { claude } from "../agents/dialects/claude.ts";
import { codex } from "../agents/dialects/codex.ts";
import { copilot } from "../agents/dialects/copilot.ts";
import { prUrl, startDaemon } from "../testing/daemon.fixture.ts";

/** Two sessions of one agent, each with a history and a pull request. */
async function twoFollowers() {
  const daemon = await startDaemon();
  const [first, second] = [await daemon.createSession(), await daemon.createSession()];
  for (const [index, session] of [first, second].entries()) {
    await session.prompt("Open a PR.");
    await session.bind(index + 1);
  }
  /** Relays a prompt to the first session, ends its turn in the given way, and reads that turn. */
  async function turnThat(end) {
    const admitted = await first.relay("CI failed; hold.");
    end(daemon.agents.lastTurn());
    await settle();
    return first.turn(admitted);
  }
  const holds = async () => (await daemon.snapshot()).bindings.map(({ hold }) => hold?.cause);
  const inMs = (ms: number) => isoTime(daemon.clock.now() + ms);
  return { daemon, first, second, turnThat, holds, inMs };
}

const failing = (cause, resetsAt?) => (turn) => turn.fail("No.", { cause, resetsAt });

test.each([
  ["refusal", "failed", "refused"],
  ["max_tokens", "failed", "cut_off"],
  ["max_turn_requests", "failed", "cut_off"],
  ["cancelled", "cancelled", "cancelled"],
])("a turn that stops for %s is %s as %s, and holds nothing", async (stopReason, state, cause) => {
  const { turnThat, holds } = await twoFollowers();
  const turn = await turnThat((turn) => turn.end(stopReason));
  expect(turn).toMatchObject({ state, cause, stopReason });
  expect(turn.retryAt).toBeUndefined();
  expect(await holds()).toEqual([undefined, undefined]);
});

test("a usage limit holds all of the agent's sessions until its reset, across a crash", async () => {
  const { daemon, first, turnThat, holds, inMs } = await twoFollowers();
  const retryAt = inMs(3 * HOUR_MS);
  const error = "The agent test is at its usage limit (No).";

  const turn = await turnThat(failing("usage_limit", Date.parse(retryAt)));

  expect(turn).toMatchObject({ state: "failed", cause: "usage_limit", retryAt, error });
  expect((await first.transcript()).at(-1).data).toEqual({
    message: error,
    cause: "usage_limit",
    retryAt,
  });
  expect((await first.describe()).hold).toEqual({ cause: "usage_limit", message: error, retryAt });
  await daemon.crash();
  daemon.clock.jump(3 * HOUR_MS - 1);
  expect(await holds()).toEqual(["usage_limit", "usage_limit"]);
  daemon.clock.jump(1);
  expect(await holds()).toEqual([undefined, undefined]);
});

test("another agent's sessions are not held", async () => {
  const { daemon, turnThat, holds } = await twoFollowers();
  await daemon.crash({ agents: { ...daemon.agents.transport, names: ["test", "other"] } });
  await (await daemon.createSession({ agent: "other" })).bind(3);
  await daemon.post("/session/id-1/resume");
  await turnThat(failing("outage"));
  expect(await holds()).toEqual(["outage", "outage", undefined]);
});

test("relayed turns that were queued fail unstarted, and what a person typed is still tried", async () => {
  const { daemon, first, second, inMs } = await twoFollowers();
  await second.prompt("Build it, and hold.");
  const building = daemon.agents.lastTurn();
  const elsewhere = await second.relay("A review.");
  await first.relay("CI failed; hold.");
  const [behind, typed] = [await first.relay("A comment."), await first.prompt("And hold on.")];

  failing("usage_limit")(daemon.agents.lastTurn());
  await settle();
  building.end("cancelled");
  await settle();

  const unstarted = {
    state: "failed",
    cause: "usage_limit",
    started: false,
    retryAt: inMs(MINUTE_MS),
  };
  expect([await first.turn(behind), await second.turn(elsewhere)]).toMatchObject([
    unstarted,
    unstarted,
  ]);
  expect((await first.turn(typed)).state).toBe("running");
  expect(daemon.agents.received().join()).not.toMatch(/A review|A comment/);
});

test("a prompt that is sent during a hold is tried, and its answer ends the hold", async () => {
  const { second, turnThat, holds } = await twoFollowers();
  await turnThat(failing("usage_limit"));
  expect((await second.turn(await second.relay("Replayed."))).state).toBe("completed");
  expect(await holds()).toEqual([undefined, undefined]);
});

test.each([
  ["deleted", ({ daemon, first }) => daemon.post("/sessions/delete", { sessionIds: [first.id] })],
  [
    "forgotten",
    ({ daemon }) => {
      daemon.clock.jump(31 * DAY_MS);
      return daemon.clock.advance(HOUR_MS);
    },
  ],
])("a replay is tried though the turn that began the hold was %s", async (_, removeTurn) => {
  const story = await twoFollowers();
  const { second, turnThat } = story;
  await turnThat(failing("login"));
  await removeTurn(story);
  await second.resume();
  expect((await second.turn(await second.relay("Replayed."))).state).toBe("completed");
});

test("the pause doubles up to an hour, not for a try during the hold, and begins again after an answer", async () => {
  const { daemon, first, turnThat } = await twoFollowers();
  const pause = async () =>
    (Date.parse((await turnThat(failing("outage"))).retryAt) - daemon.clock.now()) / MINUTE_MS;
  const pauses = [];
  for (let round = 0; round < 8; round += 1) {
    pauses.push(await pause());
    expect(await pause()).toBe(pauses.at(-1));
    daemon.clock.jump(HOUR_MS);
  }
  await first.prompt("Hello.");
  expect([...pauses, await pause()]).toEqual([1, 2, 4, 8, 16, 32, 60, 60, 1]);
});

test.each([
  ["has passed", -HOUR_MS, MINUTE_MS],
  ["is years away", 900 * DAY_MS, 7 * DAY_MS],
])("a reset that %s is not believed", async (_, aheadMs, waitMs) => {
  const { daemon, turnThat, inMs } = await twoFollowers();
  const turn = await turnThat(failing("usage_limit", daemon.clock.now() + aheadMs));
  expect(turn.retryAt).toBe(inMs(waitMs));
});

test("a turn with no output holds its own session, and the third in a row is not tried again", async () => {
  const { daemon, turnThat, holds, inMs } = await twoFollowers();
  const blank = (turn) => {
    turn.say(" \n");
    turn.endSilently();
  };
  for (const minutes of [1, 2]) {
    expect(await turnThat(blank)).toMatchObject({
      cause: "no_output",
      retryAt: inMs(minutes * MINUTE_MS),
    });
    expect(await holds()).toEqual(["no_output", undefined]);
    daemon.clock.jump(HOUR_MS);
  }
  const { state, cause, retryAt } = await turnThat(blank);
  expect([state, cause, retryAt]).toEqual(["failed", "no_output", undefined]);
  expect(await holds()).toEqual([undefined, undefined]);
});

test.each([
  [
    "Claude Code",
    claude,
    "**Warning:** Blocked.",
    { _meta: { claudeCode: { kind: "informational" } } },
  ],
  ["Codex", codex, "Warning: The model is unknown.\n\n", {}],
  ["Copilot", copilot, "Info: Request failed. Retrying...", {}],
])("a notice of %s is no answer, and spoils none", async (_, dialect, text, fields) => {
  const { daemon, turnThat } = await twoFollowers();
  daemon.agents.dialect = dialect;
  const saying = (answer) => (turn) => {
    turn.update({
      sessionUpdate: "agent_message_chunk",
      content: { type: "text", text },
      ...fields,
    });
    turn.say(answer);
    turn.endSilently();
  };
  expect(await turnThat(saying(""))).toMatchObject({ state: "failed", cause: "no_output" });
  expect(await turnThat(saying("Fixed."))).toMatchObject({
    state: "completed",
    resultText: "Fixed.",
  });
});

test.each([
  ["Codex", codex, ["Fixed", " it.\n\n", "Pushed."]],
  ["Copilot", copilot, ["It prints ", "Warning: unused", " no more."]],
])("a piece of an answer of %s that looks like a notice is kept", async (_, dialect, pieces) => {
  const { daemon, turnThat } = await twoFollowers();
  daemon.agents.dialect = dialect;
  const { resultText } = await turnThat((turn) => {
    for (const piece of pieces) turn.say(piece);
    turn.end();
  });
  expect(resultText).toBe(pieces.join(""));
});

const call = { sessionUpdate: "tool_call", toolCallId: "1", title: "npm test" };

test.each([
  ["before any output", () => {}, "cancelled"],
  ["in a tool call", (turn) => turn.update(call), "cancelled"],
  ["after its answer", (turn) => turn.say("Fixed."), "completed"],
])("a cancel %s, which the agent reports as an ordinary end", async (_, work, state) => {
  const { daemon, first, holds } = await twoFollowers();
  daemon.agents.obeysCancel = false;
  const admitted = await first.relay("CI failed; hold.");
  work(daemon.agents.lastTurn());
  await daemon.post(`${first.path}/cancel`);
  daemon.agents.lastTurn().endSilently();
  await settle();
  expect((await first.turn(admitted)).state).toBe(state);
  expect(await holds()).toEqual([undefined, undefined]);
});

test("a tool call is output, and an agent's own command needs none", async () => {
  const { daemon, first, turnThat } = await twoFollowers();
  const called = await turnThat((turn) => {
    turn.update({ sessionUpdate: "tool_call", toolCallId: "1", title: "git push" });
    turn.endSilently();
  });
  const command = await first.prompt("/compact and hold");
  daemon.agents.lastTurn().endSilently();
  await settle();
  expect([called.state, (await first.turn(command)).state]).toEqual(["completed", "completed"]);
});

test("a login fault names the command, ends the process and waits, until a restart", async () => {
  const { daemon, turnThat, holds } = await twoFollowers();
  const { cause, error, retryAt } = await turnThat(failing("login"));

  expect([cause, retryAt]).toEqual(["login", undefined]);
  expect(error).toBe("The agent test is not logged in (No). Log in with `test login`.");
  expect(daemon.agents.running.size).toBe(1);
  daemon.clock.jump(90 * DAY_MS);
  expect(await holds()).toEqual(["login", "login"]);
  await daemon.crash();
  expect(await holds()).toEqual([undefined, undefined]);
});

test("an agent that is logged out says so when a session is made or woken", async () => {
  const { daemon, first, holds } = await twoFollowers();
  await first.detach();
  daemon.agents.start = "logged-out";
  const refusal = {
    code: "agent_unavailable",
    error: expect.stringMatching(/Log in with `test login`.$/),
  };

  expect((await daemon.post("/session")).body).toEqual(refusal);
  expect((await first.resume()).body).toMatchObject({ ...refusal, hold: { cause: "login" } });
  expect(await holds()).toEqual(["login", "login"]);
});

test("a first turn that the model never took leaves no history to lose", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  await session.prompt("Begin, and hold.");
  failing("login")(daemon.agents.lastTurn());
  await session.detach();
  daemon.agents.conversations.clear();
  expect((await session.resume()).status).toBe(200);
});

test("a first turn that met a limit after some work is history", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  await session.prompt("Begin, and hold.");
  daemon.agents.lastTurn().update(call);
  failing("usage_limit")(daemon.agents.lastTurn());
  await session.detach();
  await settle();
  daemon.agents.conversations.clear();
  expect((await session.resume()).body).toMatchObject({ hold: { cause: "lost_history" } });
});

test("a lost history waits for a person, whose fresh conversation is told its work once", async () => {
  const { daemon, first, holds } = await twoFollowers();
  await first.detach();
  daemon.agents.conversations.clear();

  const { status, body } = await first.resume();
  expect([status, body.code, body.hold.cause]).toEqual([404, "session_not_found", "lost_history"]);
  expect(body.error).toContain(`homeward fresh ${first.id}`);
  await daemon.crash();
  expect(await holds()).toEqual(["lost_history", undefined]);
  expect((await first.resume()).status).toBe(404);

  expect((await daemon.post(`${first.path}/fresh`)).body.prs).toMatchObject([{ number: 1 }]);
  expect(await holds()).toEqual([undefined, undefined]);
  await first.resume();
  await first.relay("CI failed.");
  await first.relay("A review.");
  expect(daemon.agents.received().slice(-2)).toEqual([
    expect.stringMatching(`^\\[Homeward: .* was lost.*${prUrl(1)}.*\n\nCI failed.$`),
    "A review.",
  ]);
});

test("a history that is back is not given up, and its hold ends", async () => {
  const { daemon, first, holds } = await twoFollowers();
  await first.detach();
  const kept = [...daemon.agents.conversations];
  daemon.agents.conversations.clear();
  await first.resume();
  for (const id of kept) daemon.agents.conversations.add(id);

  expect((await daemon.post(`${first.path}/fresh`)).body.code).toBe("history_kept");
  expect(await holds()).toEqual([undefined, undefined]);
  expect(daemon.agents.running.size).toBe(1);
});

test("a queued turn whose history is gone fails with that cause", async () => {
  const { daemon, first } = await twoFollowers();
  const admitted = await first.relay("CI failed; hold.");
  daemon.agents.conversations.clear();
  await daemon.crash();
  expect(await first.turn(admitted)).toMatchObject({ state: "failed", cause: "lost_history" });
});
