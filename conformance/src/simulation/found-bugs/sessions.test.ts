import { expect, test } from "vitest";
import { atCommit, bind, comment, play, poll, trap } from "./story.fixture.ts";

const ask = { ...comment, turn: "ask" };
const on = (subject) => ({ ...comment, subject });
const threeFollowers = [bind(0), bind(1, 1), bind(2, 2)];

test("the user may look for a permission request while the daemon dies of its recovery", async () => {
  const restart = { do: "kill-daemon", daemon: 0, downForPolls: 0 };
  for (const skip of [0, 1, 2, 3]) {
    const crash = atCommit("daemon", skip, "crash-before");
    const steps = [bind(0), ask, poll, crash, restart, { do: "permit", answer: "allow" }];
    expect(await play({}, steps)).toContain("is delivered (turn_ended)");
  }
});

test("places that late wakes take are free again once their clients expire", async () => {
  const late = { ...trap("resume", "request-delayed"), times: 3 };
  const steps = [...threeFollowers, on(0), on(1), late, poll, on(2)];
  const timeline = await play({ tightLimits: true }, steps);
  expect(timeline.match(/is delivered \(turn_ended\)/g)).toHaveLength(3);
});

test("an agent that starts and asks while another wake is refused did hold a place", async () => {
  const steps = [...threeFollowers, on(2), poll, ask, on(1), on(2), poll];
  expect(await play({ tightLimits: true }, steps)).toContain("503 session_limit_exceeded");
});

test.each([
  [{ do: "hold", session: 1 }, { do: "type", session: 1 }, /long turn\n.*is prompted/s],
  [bind(0), { do: "unbind", session: 0, pull: 0 }, /meanwhile.* binds.*meanwhile.* unbinds/s],
])("deeds during two requests side by side keep their order (%o)", async (first, second, order) => {
  const both = [first, second].map((step) => ({ do: "meanwhile", skip: 0, step }));
  expect(await play({ daemons: 2 }, [bind(0), ...both, poll])).toMatch(order);
});

test("a session whose first turn a crash kept from its agent waits for a person", async () => {
  const blank = [atCommit("daemon", 4, "fail"), { do: "sleep", session: 0 }, bind(0)];
  const cutShort = [atCommit("daemon", 4, "crash-after"), { do: "type", session: 0 }];
  expect(await play({}, [...blank, ...cutShort, comment])).toContain("is waiting (session_lost)");
});
