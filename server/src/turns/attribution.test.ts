import { HOUR_MS, isoTime } from "@homeward/base";
import { expect, test } from "vitest";
import { MAX_TOOL_CALLS_PER_SESSION, WRITE_BEHIND_MS } from "../limits.ts";
import { startDaemon } from "../testing/daemon.fixture.ts";
import { attributeComment } from "./attribution.ts";

const ID = "2451908833";

test.each([
  ["agent", "anything", `https://github.com/acme/widgets/pull/7#issuecomment-${ID}`],
  ["agent", "anything", `https://github.com/acme/widgets/pull/7#discussion_r${ID}\n`],
  ["nobody", "anything", `run 1${ID} and ${ID}1`],
  [
    "agent",
    "It's fixed in `4f1c2ab`.\r\nThanks!",
    "gh pr comment -b $'It\\'s fixed in `4f1c2ab`.\\nThanks!'",
  ],
  ["agent", "It's done", "gh pr comment --body 'It'\\''s done'"],
  ["agent", "LGTM", "gh pr review --approve -b LGTM"],
  ["agent", "👍", 'gh pr comment --body "👍"'],
  ["agent", "Done", "git push && tea comment --login work 7 Done 2>&1"],
  ["agent", "Fixed it", "tea comment 7 Fixed it"],
  ["nobody", "Done", "tea comment 7 Done twice; echo 7 Done"],
  ["nobody", "test", "npm test"],
  ["nobody", "", "gh pr review --body ''"],
  ["nobody", "Please rename this variable.", "gh pr comment --body 'Fixed in 4f1c2ab.'"],
])("the verdict is %s for the comment %j and the call %j", (verdict, text, call) => {
  const calls = [{ sessionId: "s", ended: true, read: () => ({ input: call, output: call }) }];
  expect(attributeComment({ ids: [ID], texts: [text] }, calls).verdict).toBe(verdict);
});

async function startShellCall() {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  await session.prompt("hold");
  const turn = daemon.agents.lastTurn();
  const rawInput = { command: "gh pr comment --editor" };
  turn.update({ sessionUpdate: "tool_call", toolCallId: "1", title: "Shell", rawInput });
  const ask = async (at: number) =>
    (await daemon.post("/sessions/attribute-comment", { at: isoTime(at), ids: [ID], texts: [] }))
      .body;
  return { daemon, session, turn, ask };
}

test("a comment is pending while a call runs, and the agent's once its output shows it", async () => {
  const { daemon, session, turn, ask } = await startShellCall();
  const at = daemon.clock.now();
  expect(await ask(at)).toEqual({ verdict: "pending" });

  const rawOutput = { output: `#issuecomment-${ID}` };
  turn.update({
    sessionUpdate: "tool_call_update",
    toolCallId: "1",
    status: "completed",
    rawOutput,
  });
  await daemon.clock.advance(WRITE_BEHIND_MS);
  await daemon.crash();

  expect(await ask(at)).toEqual({ verdict: "agent", sessionId: session.id });
  expect(await ask(at - HOUR_MS)).toEqual({ verdict: "nobody" });
  expect(await ask(at + HOUR_MS)).toEqual({ verdict: "nobody" });
});

test("a call that waits for a permission, or that a crash cut short, holds up no verdict", async () => {
  const { daemon, turn, ask } = await startShellCall();
  turn.requestPermission({ toolCall: { toolCallId: "1" }, options: [] });
  expect(await ask(daemon.clock.now())).toEqual({ verdict: "nobody" });

  turn.update({ sessionUpdate: "tool_call", toolCallId: "2", title: "Shell" });
  expect(await ask(daemon.clock.now())).toEqual({ verdict: "pending" });
  await daemon.crash();
  expect(await ask(daemon.clock.now())).toEqual({ verdict: "nobody" });
});

test("a session keeps only its latest tool calls", async () => {
  const { daemon, turn } = await startShellCall();
  for (let call = 0; call < MAX_TOOL_CALLS_PER_SESSION + 50; call += 1) {
    turn.update({ sessionUpdate: "tool_call", toolCallId: `call-${call}`, title: "Read" });
  }
  await daemon.clock.advance(WRITE_BEHIND_MS);
  expect(daemon.disk.count("tool_calls")).toBe(MAX_TOOL_CALLS_PER_SESSION);
});
