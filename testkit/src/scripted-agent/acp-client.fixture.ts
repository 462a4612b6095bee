import { spawn } from "node:child_process";
import { once } from "node:events";
import { Readable, Writable } from "node:stream";
import * as acp from "@agentclientprotocol/sdk";
import { onTestFinished } from "vitest";

/** Starts an ACP agent and talks to it as a daemon would, answering permissions with `answer`. */
export async function connectTo({ command, args, env = {} }, answer = "allow_once") {
  const child = spawn(command, args, {
    env: { PATH: process.env.PATH, ...env },
    stdio: ["pipe", "pipe", "ignore"],
    detached: true,
  });
  const exited = once(child, "exit");
  async function kill() {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid!, "SIGKILL");
    await exited;
  }
  onTestFinished(kill);

  const updates = [];
  const permissions = [];
  const { agent } = acp
    .client({ name: "test" })
    .onNotification("session/update", ({ params }) => void updates.push(params.update))
    .onRequest("session/request_permission", ({ params }) => {
      permissions.push(params);
      const { optionId } = params.options.find((option) => option.kind === answer)!;
      return { outcome: { outcome: "selected", optionId } };
    })
    .connect(acp.ndJsonStream(Writable.toWeb(child.stdin), Readable.toWeb(child.stdout)));
  const hello = await agent.request("initialize", { protocolVersion: acp.PROTOCOL_VERSION });

  return {
    hello,
    agent,
    updates,
    permissions,
    exited,
    kill,
    closeInput: () => child.stdin.end(),
    open: async (cwd) => (await agent.request("session/new", { cwd, mcpServers: [] })).sessionId,
    restore: (method, sessionId, cwd) =>
      agent.request(`session/${method}`, { sessionId, cwd, mcpServers: [] }),
    prompt: (sessionId, text) =>
      agent.request("session/prompt", { sessionId, prompt: [{ type: "text", text }] }),
    said: () =>
      updates
        .filter((update) => update.sessionUpdate === "agent_message_chunk")
        .map((update) => update.content.text)
        .join(""),
  };
}
