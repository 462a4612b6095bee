import { MINUTE_MS } from "@homeward/base";
import { expect, test } from "vitest";
import { MAX_BACKGROUND_MS } from "../limits.ts";
import { startDaemon } from "../testing/daemon.fixture.ts";
import {
  ENDED_BY_CANCEL,
  ENDED_BY_LIMIT,
  ENDED_BY_STOP,
  ENDED_WITH_AGENT,
} from "./background-turn.ts";

/** A session that nobody watches, whose agent has ended its turn with the tests still running. */
async function leaveTestsRunning(tasks = ["npm test"], end = (agent, _session) => agent.end()) {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  await session.prompt("Test it, and hold.");
  const agent = daemon.agents.lastTurn();
  agent.background({ tasks });
  agent.say("Started.");
  await end(agent, session);
  await session.detach();
  const pass = (ms = 0) => daemon.clock.advance(ms);
  await pass();

  async function turns() {
    const admitted = (await session.transcript()).filter(({ type }) => type === "turn_admitted");
    return Promise.all(
      admitted.map(({ promptId }) => daemon.get(`${session.path}/turns/${promptId}`)),
    );
  }
  async function answer(text: string, left: string[] = []) {
    agent.background({ tasks: left, isAnswering: true });
    agent.say(text);
    agent.background({ isAnswering: false });
    await pass();
  }
  return { daemon, session, agent, pass, turns, answer };
}

test("the session stays awake for the work, shows what the agent then says, and sleeps", async () => {
  const { daemon, session, pass, turns, answer } = await leaveTestsRunning();
  await pass(MAX_BACKGROUND_MS - 1);
  expect(await session.describe()).toMatchObject({ state: "live", busy: true });

  await answer("They pass.");

  expect(await turns()).toMatchObject([
    { state: "completed", resultText: "Started." },
    {
      state: "completed",
      resultText: "They pass.",
      promptText: expect.stringMatching(/30 minutes.*npm test/),
    },
  ]);
  expect(daemon.agents.received()).toEqual(["Test it, and hold."]);
  expect(await session.describe()).toMatchObject({ state: "dormant", busy: false });
});

test("the limit counts from the prompt's turn, ends the agent, and says so", async () => {
  const { daemon, pass, turns, answer } = await leaveTestsRunning(["npm test", "npm start"]);
  await pass(MAX_BACKGROUND_MS - MINUTE_MS);
  await answer("They pass.", ["npm start"]);
  await pass(MINUTE_MS);

  expect(await turns()).toMatchObject([
    {},
    { resultText: "They pass." },
    { state: "cancelled", error: ENDED_BY_LIMIT },
  ]);
  expect(daemon.agents.running.size).toBe(0);
});

test("the agent can ask for a permission when the work ends, and the limit waits for the answer", async () => {
  const { daemon, session, agent, pass } = await leaveTestsRunning();
  agent.background({ tasks: [], isAnswering: true });
  const options = [{ optionId: "yes", name: "Yes", kind: "allow_once" }];
  const asked = agent.requestPermission({ toolCall: { toolCallId: "push" }, options });
  await pass(2 * MAX_BACKGROUND_MS);

  const [{ requestId }] = (await session.describe()).permissions;
  const outcome = { outcome: "selected", optionId: "yes" };
  await daemon.post(`${session.path}/permission/${requestId}`, { outcome });
  expect(await asked).toEqual(outcome);
});

test("a prompt does not wait for the work, which is waited for again after it", async () => {
  const { daemon, session, pass, turns } = await leaveTestsRunning();
  await daemon.post(`${session.path}/prompt`, { prompt: [{ type: "text", text: "And?" }] });
  await pass();

  expect((await turns()).map(({ state }) => state)).toEqual([
    "completed",
    "completed",
    "completed",
    "running",
  ]);
  expect(daemon.agents.history).toEqual(["launch 1"]);
});

test.each([
  [ENDED_BY_CANCEL, ({ daemon, session }) => daemon.post(`${session.path}/cancel`)],
  [ENDED_BY_STOP, ({ daemon }) => daemon.crash()],
  ["The agent failed: it was killed", ({ agent }) => agent.exited("it was killed")],
])("work that is cut short is not sent again, and its turn says: %s", async (error, cutShort) => {
  const story = await leaveTestsRunning();
  await cutShort(story);
  await story.pass();

  expect(await story.turns()).toMatchObject([{ state: "completed" }, { error }]);
  expect(story.daemon.agents.received()).toHaveLength(1);
  expect(story.daemon.agents.running.size).toBe(0);
});

const atLimit = (agent) => agent.fail("No.", { cause: "usage_limit" });

test.each([
  ["failed", atLimit],
  ["was cancelled", (agent) => agent.end("cancelled")],
  [
    "failed, and took a queued one with it",
    (agent, session) => session.relay("CI failed.").then(() => atLimit(agent)),
  ],
])("work is waited for after a turn that %s", async (_, end) => {
  const { daemon, pass, turns } = await leaveTestsRunning(["npm test"], end);
  await pass(MAX_BACKGROUND_MS - 1);
  expect(daemon.agents.running.size).toBe(1);
  await pass(1);

  expect((await turns()).at(-1)).toMatchObject({ state: "cancelled", error: ENDED_BY_LIMIT });
  expect(daemon.agents.running.size).toBe(0);
});

test("work that ends with a logged-out agent is named", async () => {
  const { turns } = await leaveTestsRunning(["npm test"], (agent) =>
    agent.fail("No.", { cause: "login" }),
  );
  expect(await turns()).toMatchObject([
    { cause: "login" },
    { error: ENDED_WITH_AGENT, promptText: expect.stringContaining("npm test") },
  ]);
});
