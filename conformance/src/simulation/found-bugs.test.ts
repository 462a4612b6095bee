import { expect, test } from "vitest";
import { runScenario } from "./run-scenario.ts";
import { USUAL_SET_UP } from "./scenario/scenario.ts";

// Each of these broke an invariant once. They are the simulation's counterexamples, as it shrank them.

const poll = { do: "poll" };
const words = { author: "reviewer", addressed: false, turn: "reply" };
const bind = (session, pull = 0) => ({ do: "bind", session, pull });
const trap = (route, effect, skip = 0) => ({ do: "trap", route, effect, skip, times: 1 });

async function play(setUp, steps) {
  const { violations, timeline } = await runScenario({
    setUp: { ...USUAL_SET_UP, ...setUp },
    steps,
  });
  expect(violations, timeline().join("\n")).toEqual([]);
  return timeline().join("\n");
}

test("the user's inline /agent comment is delivered by a daemon that cannot tell who wrote it", async () => {
  const own = { ...words, author: "maintainer", addressed: true };
  const review = { do: "review", pull: 0, inline: 1, draft: false, ...own };
  expect(await play({ profile: "core" }, [bind(0), poll, review])).toContain("is delivered");
});

test("a comment is not lost when the first snapshot shows only a later follower", async () => {
  const comment = { do: "comment", subject: 0, ...words };
  const steps = [bind(0), comment, trap("snapshot", "partial"), bind(1), poll];
  expect(await play({}, steps)).toContain("is delivered");
});

test("a session that answers gone to a repeated send gets no further event", async () => {
  const push = { do: "push", pull: 0 };
  const hidden = [bind(2), { do: "catalog" }, poll, { do: "archive", session: 2 }];
  const steps = [...hidden, trap("prompt", "response-lost"), push, poll, push, poll];
  const timeline = await play({ profile: "sessions" }, steps);
  expect(timeline.match(/409 session_archived/g)).toHaveLength(1);
});

test("a secondary limit is waited out even when the spent quota resets sooner", async () => {
  const limits = ["quota", "unannounced"].map((form) => ({ do: "limit", form, minutes: 1 }));
  const comment = { do: "comment", subject: 0, ...words };
  // The second bind only passes time, so that the last poll comes just before the reset.
  const steps = [bind(0), bind(0), poll, comment, ...limits, poll, { do: "webhook", age: 0 }];
  expect(await play({}, steps)).toContain("403 wait until");
});

test("a follower gets the event while GitHub hides the new name that a later one bound", async () => {
  const comment = { do: "comment", subject: 0, ...words };
  const hidden = [{ do: "access" }, { do: "rename" }, { do: "allow" }, bind(1), poll];
  const timeline = await play({ token: "contributor" }, [bind(0), comment, poll, ...hidden]);
  expect(timeline).toContain("to session 0: 202");
});

test("a stop that cuts a slow delivery short delivers once, and leaves no session live", async () => {
  const comment = { do: "comment", subject: 0, ...words };
  const steps = [bind(0), comment, trap("prompt", "response-delayed", 1), { do: "run" }];
  expect(await play({}, steps)).toContain("is delivered");
});

test("an alert goes again after the next one, if its turn is seen to have failed only then", async () => {
  const terminal = (act) => ({ do: "terminal", session: 0, act });
  const conflict = [{ do: "conflict", pull: 0 }, poll, poll];
  const offered = [bind(0), poll, terminal("open-codex"), terminal("slow-down"), ...conflict];
  const failure = { do: "check", pull: 0, change: "status-fails" };
  const deaths = [terminal("kill"), { do: "kill-daemon", daemon: 0, downForPolls: 1 }];
  const timeline = await play({}, [...offered, failure, poll, ...deaths]);
  const admitted = [...timeline.matchAll(/prompt \((\w+) .*: 202/g)].map(([, kind]) => kind);
  expect(admitted, timeline).toEqual(["merge_conflict", "ci_failure", "merge_conflict"]);
});

test("an answer to the user is none to an event, in a conversation that was cleared and reopened", async () => {
  const terminal = (act) => ({ do: "terminal", session: 0, act });
  const comment = { do: "comment", subject: 0, ...words };
  const entered = [bind(0), poll, terminal("open-claude"), terminal("slow-down"), comment, poll];
  const timeline = await play({}, [...entered, terminal("clear"), terminal("open-claude")]);
  expect(timeline).toContain("turn to session 0: 200 failed");
  expect(timeline).toContain("is delivered");
});

test("an event that a cleared terminal held in its queue reaches the one that reopens it", async () => {
  const terminal = (act) => ({ do: "terminal", session: 0, act });
  const comment = { do: "comment", subject: 0, ...words };
  const held = [bind(0), poll, terminal("open-claude"), terminal("wake-limit"), comment, poll];
  const timeline = await play({}, [...held, terminal("clear"), terminal("open-claude")]);
  expect(timeline).toContain("is delivered (turn_ended)");
});

test("a pass is told even if its failure is found to have arrived only after CI went green", async () => {
  const check = (change) => ({ do: "check", pull: 0, change });
  const unclear = [bind(0), poll, check("fail"), trap("prompt", "response-lost", 1), poll];
  const timeline = await play({ watched: "all" }, [...unclear, check("pass"), poll]);
  expect(timeline).toContain("(ci_passed on #1) is delivered");
});

test("a failed look at a pull request is no problem once nobody follows it", async () => {
  for (const skip of [0, 1, 2, 3, 4]) {
    const fullDisk = { do: "trap-commit", side: "adapter", skip, fate: "fail", again: false };
    await play({}, [bind(0), fullDisk, poll, { do: "archive", session: 0 }]);
  }
});

test("an answer to the user is none to an event that a Codex of unknown process took, and died with", async () => {
  const terminal = (act) => ({ do: "terminal", session: 0, act });
  const comment = { do: "comment", subject: 0, ...words };
  const reopened = ["open-codex", "quit", "open-codex", "slow-down"].map(terminal);
  const again = [terminal("kill"), terminal("open-codex")];
  const timeline = await play({}, [bind(0), ...reopened, comment, poll, ...again]);
  expect(timeline).toContain("turn to session 0: 200 failed");
  expect(timeline).toContain("is delivered");
});
