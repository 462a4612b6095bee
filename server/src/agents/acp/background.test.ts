import { createTestClock } from "@homeward/testkit/clock.fixture.ts";
import { expect, test } from "vitest";
import { BACKGROUND_ANSWER_MS, BACKGROUND_SETTLE_MS } from "../../limits.ts";
import { claude } from "../dialects/claude.ts";
import { watchBackground } from "./background.ts";

function watchClaude() {
  const clock = createTestClock();
  const ended = Promise.withResolvers<string>();
  const watch = watchBackground(clock, ended.promise);
  const send = (message) => watch.hear(claude.backgroundIn("_claude/sdkMessage", { message }));
  return {
    clock,
    watch,
    end: ended.resolve,
    state: (state) => send({ subtype: "session_state_changed", state }),
    tasks: (...names) =>
      send({
        subtype: "background_tasks_changed",
        tasks: names.map((description) => ({ description })),
      }),
  };
}

test("a turn that starts no task ends at once, and leaves no work", async () => {
  const { watch, state } = watchClaude();
  state("running");
  await watch.afterTurn();
  expect(watch.read()).toEqual({ tasks: [], isAnswering: false });
});

test("there is work from a task's start until the answer to its end is over, with no gap", async () => {
  const { watch, clock, state, tasks } = watchClaude();
  state("running");
  tasks("Run the tests");
  const turn = watch.afterTurn();
  state("idle");
  await turn;
  expect(watch.read()).toEqual({ tasks: ["Run the tests"], isAnswering: false });

  tasks();
  expect(watch.read()).toEqual({ tasks: [], isAnswering: true });
  state("running");
  await clock.advance(BACKGROUND_SETTLE_MS);
  expect(watch.read().isAnswering).toBe(true);
  state("idle");
  expect(watch.read().isAnswering).toBe(false);
});

test("an agent at rest is given some seconds to begin that answer, and no more", async () => {
  const { watch, clock, tasks } = watchClaude();
  tasks("Run the tests");
  tasks();
  await clock.advance(5000);
  expect(watch.read().isAnswering).toBe(true);
  await clock.advance(BACKGROUND_ANSWER_MS);
  expect(watch.read().isAnswering).toBe(false);
});

test("a wait for a change ends with the agent", async () => {
  const { watch, end } = watchClaude();
  end("it exited with code 1");
  await expect(watch.nextChange()).rejects.toThrow("it exited with code 1");
});
