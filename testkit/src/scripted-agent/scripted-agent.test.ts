import { expect, test } from "vitest";
import { scratchFolder } from "../scratch.fixture.ts";
import { connectTo } from "./acp-client.fixture.ts";
import { createScriptedAgent } from "./index.ts";

async function start(answer?: string) {
  const cwd = scratchFolder();
  const agent = createScriptedAgent(scratchFolder());
  const client = await connectTo(agent, answer);
  return { cwd, agent, client, sessionId: await client.open(cwd) };
}

test("a held turn ends when it is released, cancelled, or overtaken by a second prompt", async () => {
  const { agent, client, sessionId } = await start();
  agent.on("slow", { kind: "hold", gate: "g" }, { kind: "reply", text: "Late." });

  const overtaken = client.prompt(sessionId, "slow 1");
  const cancelled = client.prompt(sessionId, "slow 2");
  expect(await overtaken).toEqual({ stopReason: "cancelled" });
  await client.agent.notify("session/cancel", { sessionId });
  expect(await cancelled).toEqual({ stopReason: "cancelled" });

  const released = client.prompt(sessionId, "slow 3");
  agent.release("g");
  expect(await released).toEqual({ stopReason: "end_turn" });
  expect(client.said()).toBe("Late.");
});

test("a new process remembers a prompt that was cut short, and replays it only on load", async () => {
  const { agent, client, sessionId, cwd } = await start();
  agent.on("fatal", { kind: "exit", code: 3 });
  await expect(client.prompt(sessionId, "fatal")).rejects.toThrow();
  expect((await client.exited)[0]).toBe(3);

  const next = await connectTo(agent);
  await expect(next.prompt(sessionId, "too soon")).rejects.toMatchObject({ code: -32002 });
  await next.restore("resume", sessionId, cwd);
  expect(next.updates).toEqual([]);
  await next.restore("load", sessionId, cwd);
  expect(next.updates[0]).toMatchObject({ content: { text: "fatal" } });
  await next.prompt(sessionId, "again");
  expect(agent.prompts().at(-1)).toMatchObject({ text: "again", history: ["fatal"], cwd });
});

test("it refuses to restore as told, and cannot restore a session that had no prompt", async () => {
  const { agent, client, sessionId, cwd } = await start();
  await expect(client.restore("resume", sessionId, cwd)).rejects.toMatchObject({ code: -32002 });
  const known = agent.addSession({ cwd, prompts: ["earlier"] });
  const { sessions } = await client.agent.request("session/list", { cwd });
  expect(sessions).toMatchObject([{ sessionId: known, title: "earlier" }]);

  agent.refuseRestore("missing");
  await expect(client.restore("load", known, cwd)).rejects.toMatchObject({ code: -32002 });
  agent.refuseRestore("locked");
  await expect(client.restore("load", known, cwd)).rejects.toMatchObject({ code: -32603 });
  agent.restoreBy("load");
  await expect(client.restore("resume", known, cwd)).rejects.toMatchObject({ code: -32601 });
});

test("a shell call's command comes after its first update, and its output comes last", async () => {
  const { agent, client, sessionId, cwd } = await start();
  agent.on("where", { kind: "shell", command: "pwd" });
  await client.prompt(sessionId, "where");
  expect(client.updates.map(({ rawInput, rawOutput }) => [rawInput, rawOutput])).toEqual([
    [{}, undefined],
    [{ command: "pwd" }, undefined],
    [undefined, { output: `${cwd}\n`, exitCode: 0 }],
  ]);
});

test("a shell call that is refused permission does not run", async () => {
  const { agent, client, sessionId } = await start("reject_once");
  agent.on("push", { kind: "shell", command: "echo pushed", ask: true });
  await client.prompt(sessionId, "push");
  expect(client.permissions[0].toolCall.rawInput).toEqual({ command: "echo pushed" });
  expect(client.updates.at(-1)).toMatchObject({ status: "failed" });
  expect(agent.received().at(-1)).toMatchObject({ kind: "permission", optionId: "cancel" });
});

test("a failed turn is an error, and the process lives until its input closes", async () => {
  const { agent, client, sessionId } = await start();
  agent.on("break", { kind: "fail", message: "out of credit" });
  await expect(client.prompt(sessionId, "break")).rejects.toThrow("out of credit");
  client.closeInput();
  expect((await client.exited)[0]).toBe(0);
});
