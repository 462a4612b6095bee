import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { silentLog, systemClock } from "@homeward/base";
import { expect, onTestFinished, test } from "vitest";
import type { AgentProcess } from "../agent.ts";
import { createAcpTransport } from "./transport.ts";

const SCRIPT = join(import.meta.dirname, "agent-process.fixture.ts");

function launch(overrides = {}) {
  const transport = createAcpTransport({
    agents: {
      test: { command: process.execPath, args: [SCRIPT], env: { OWN: "1" }, ...overrides },
    },
    env: { HOMEWARD_TOKEN: "the-token", MODEL_API_KEY: "the-model-key" },
    clock: systemClock,
    log: silentLog,
  });
  const said: string[] = [];
  const exits: string[] = [];
  const agent = transport.launch({
    name: "test",
    cwd: import.meta.dirname,
    listener: {
      update(update) {
        if (update.sessionUpdate !== "agent_message_chunk") return;
        if (update.content.type === "text") said.push(update.content.text);
      },
      requestPermission: async () => ({ outcome: "selected", optionId: "yes" }),
      exited: (cause) => exits.push(cause),
    },
  });
  onTestFinished(agent.close);
  return { transport, agent, said, exits };
}

async function launchAndPrompt(text: string) {
  const launched = launch();
  await launched.agent.create();
  return { ...launched, turn: launched.agent.prompt([text]) };
}

/** An orphan that has ended stays listed where nothing reaps it, as in some containers. */
function isRunning(pid: number | undefined) {
  if (process.platform !== "linux") return spawnSync("ps", ["-p", String(pid)]).status === 0;
  try {
    return !readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z ");
  } catch {
    return false;
  }
}

test("an agent gets the user's environment and its own, and of Homeward's only the sign that stands hooks down", async () => {
  const { turn, said } = await launchAndPrompt("environment");
  await turn;
  expect(said[0]).toContain("MODEL_API_KEY OWN");
  expect(said[0]?.match(/HOMEWARD\w*/g)).toEqual(["HOMEWARD_HOSTED"]);
});

test("a permission's answer and a cancel reach the agent", async () => {
  const { agent, turn, said } = await launchAndPrompt("ask");
  await turn;
  const held = agent.prompt(["hold"]);
  await expect.poll(() => said).toEqual(["yes", "Holding."]);

  agent.cancel();

  expect(await held).toEqual({ stopReason: "cancelled" });
});

test("a restore tells a lost conversation from a locked one, and replays no history", async () => {
  const { agent, said } = launch();
  expect((await agent.restore("unknown")).outcome).toBe("lost");
  await expect(agent.restore("locked")).rejects.toThrow("Locked");
  expect((await agent.restore("known")).outcome).toBe("restored");
  expect(said).toEqual([]);
});

test("an agent that has neither resume nor load has lost every conversation", async () => {
  const { agent } = launch({ args: [SCRIPT, "forgetful"] });
  expect(await agent.describe()).toMatchObject({ canRestore: false, canList: false });
  expect((await agent.restore("known")).outcome).toBe("lost");
});

test("an agent that refuses the chosen mode is not used", async () => {
  await expect(launch({ mode: "yolo" }).agent.create()).rejects.toThrow("its modes are ask");
});

test("a mode that is reported as text counts after a person's answer, and never as the model's words", async () => {
  const { agent, said } = launch({ args: [SCRIPT, "gemini"] });
  await agent.create();
  await agent.prompt(["ask"]);
  await agent.prompt(["claim a mode"]);

  expect(agent.settings().chosen).toEqual({ mode: "autoEdit" });
  expect(said).toEqual(["[MODE_UPDATE] yolo"]);
});

test("an agent that gives its new session no id is not used", async () => {
  await expect(launch({ args: [SCRIPT, "blank"] }).agent.create()).rejects.toThrow("has no id");
});

test("a missing command is named", async () => {
  await expect(launch({ command: "no-such-agent" }).agent.create()).rejects.toThrow(
    'the command "no-such-agent" was not found',
  );
});

test("garbage between messages is passed over", async () => {
  const { turn, said } = await launchAndPrompt("garbage");
  expect(await turn).toEqual({ stopReason: "end_turn" });
  expect(said).toEqual(["Still here."]);
});

test("output with no final newline swallows no message", async () => {
  const { turn, said } = await launchAndPrompt("no final newline");
  expect((await turn).stopReason).toBe("end_turn");
  expect(said).toEqual(Array(4).fill('} "{ \\'));
});

test("an empty answer ends the turn, for a reason that is unknown", async () => {
  expect(await (await launchAndPrompt("empty answer")).turn).toEqual({ stopReason: "unknown" });
});

test("all of a flood is heard before its turn ends", async () => {
  const { turn, said } = await launchAndPrompt("flood");
  await turn;
  expect(said).toHaveLength(5000);
});

test("an agent that writes a line without end is ended", async () => {
  const { agent, turn } = await launchAndPrompt("endless line");
  await expect(turn).rejects.toThrow("it wrote a line that was too long");
  expect(isRunning(agent.process?.pid)).toBe(false);
});

test("a death is reported with the agent's last words, less its secrets", async () => {
  const { turn, exits } = await launchAndPrompt("die");
  const cause = "it exited with code 3, after writing: The key [MODEL_API_KEY] was rejected";
  await expect(turn).rejects.toThrow(cause);
  expect(exits).toEqual([cause]);
});

test("closing ends the whole process group, even one that ignores SIGTERM", async () => {
  const { agent, turn, said, exits } = await launchAndPrompt("stubborn");
  await turn;
  const pids = [agent.process?.pid, Number(said[0])];
  expect(pids.map(isRunning)).toEqual([true, true]);

  await agent.close();

  await expect.poll(() => pids.map(isRunning)).toEqual([false, false]);
  expect(exits).toEqual([]);
});

test("a leftover is ended only if its start time proves that the id is still its own", async () => {
  const { transport, agent } = launch();
  await agent.create();
  const { pid, startTime } = agent.process as AgentProcess;

  await transport.endLeftover({ pid, startTime: "another time" });
  expect(isRunning(pid)).toBe(true);
  await transport.endLeftover({ pid, startTime });
  await expect.poll(() => isRunning(pid)).toBe(false);
});
