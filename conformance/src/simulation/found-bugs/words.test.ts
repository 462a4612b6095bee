import { expect, test } from "vitest";
import { bind, comment, play, poll } from "./story.fixture.ts";

const agentComments = { do: "agent-comment", session: 0, pull: 0 };

test("a comment is not the agent's if another turn's tool call ran in its place", async () => {
  const queued = [{ do: "switch" }, { ...comment, turn: "ask" }, poll, { do: "switch" }];
  const timeline = await play({}, [bind(0), ...queued, agentComments]);
  expect(timeline).toContain("prompt (words2x on #1) to session 0: 202");
});
