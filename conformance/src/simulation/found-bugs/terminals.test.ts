import { expect, test } from "vitest";
import { atCommit, bind, comment, play, poll, terminal } from "./story.fixture.ts";

test("an answer to the user is none to an event, in a conversation that was cleared and reopened", async () => {
  const entered = [bind(0), poll, terminal("open-claude"), terminal("slow-down"), comment, poll];
  const timeline = await play({}, [...entered, terminal("clear"), terminal("open-claude")]);
  expect(timeline).toContain("turn to session 0: 200 failed");
  expect(timeline).toContain("is delivered");
});

test("an event that a cleared terminal held in its queue reaches the one that reopens it", async () => {
  const held = [bind(0), poll, terminal("open-claude"), terminal("wake-limit"), comment, poll];
  const timeline = await play({}, [...held, terminal("clear"), terminal("open-claude")]);
  expect(timeline).toContain("is delivered (turn_ended)");
});

test("an answer to the user is none to an event that a Codex of unknown process took, and died with", async () => {
  const reopened = ["open-codex", "quit", "open-codex", "slow-down"].map((act) => terminal(act));
  const again = [terminal("kill"), terminal("open-codex")];
  const timeline = await play({}, [bind(0), ...reopened, comment, poll, ...again]);
  expect(timeline).toContain("turn to session 0: 200 failed");
  expect(timeline).toContain("is delivered");
});

test("a conversation that was reopened unheard, and then cleared, is resumed", async () => {
  const down = { do: "kill-daemon", daemon: 0, downForPolls: 1 };
  const unheard = [terminal("open-claude"), terminal("kill"), down, terminal("open-claude"), poll];
  const timeline = await play({}, [bind(0), comment, ...unheard, terminal("clear")]);
  expect(timeline).toContain("is delivered (turn_ended)");
});

test("a queued turn does not begin beside a terminal whose opening could not be stored", async () => {
  const queued = [bind(0), poll, atCommit("daemon", 4, "fail", true), comment, bind(0), poll];
  const timeline = await play({}, [...queued, terminal("open-claude")]);
  expect(timeline).toMatch(/the disk is full\n.*is opened in claude/);
  expect(timeline).toContain("is delivered (turn_ended)");
});

test("a close is not stored ahead of an earlier opening that could not be", async () => {
  const down = { do: "kill-daemon", daemon: 0, downForPolls: 1 };
  const unheard = [terminal("open-claude"), terminal("kill"), down, terminal("open-claude"), poll];
  const cleared = [comment, atCommit("daemon", 0, "fail"), terminal("clear")];
  const timeline = await play({}, [bind(0), ...unheard, ...cleared]);
  expect(timeline).toMatch(/the disk is full\n.*is cleared/);
  expect(timeline).toContain("is delivered (turn_ended)");
});

test("an event does not wait for good in the queue of a Codex that ended unheard, after an Esc", async () => {
  const reopened = ["open-codex", "slow-down", "type", "esc", "quit", "open-codex"].map((act) =>
    terminal(act),
  );
  const unoffered = [comment, atCommit("daemon", 3, "crash-after"), poll, terminal("kill")];
  const timeline = await play({}, [bind(0), poll, ...reopened, ...unoffered]);
  expect(timeline).toContain("is delivered (turn_ended)");
});

test("a comment that no tool call made is not the agent's, though a terminal took the prompt for it", async () => {
  const asked = { do: "agent-comment", session: 0, pull: 0 };
  const timeline = await play({}, [bind(0), terminal("open-codex"), asked]);
  expect(timeline).toContain("is delivered (turn_ended)");
});
