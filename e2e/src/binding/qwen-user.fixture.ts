import { spawn } from "node:child_process";
import { readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { HOUR_MS } from "@homeward/base";
import { startModel } from "@homeward/testkit/loopback-model";
import { prepareRealAgent, qwenChatsFolder } from "@homeward/testkit/real-agents";
import { expect, onTestFinished } from "vitest";
import { watch } from "../user/homeward.fixture.ts";
import { userInClone } from "./user.fixture.ts";

/** A user whose agent is the real Qwen Code, with a model on loopback. */
export async function qwenUser() {
  const user = await userInClone();
  const model = await startModel();
  onTestFinished(model.close);
  const home = join(user.root, "qwen");
  const qwen = prepareRealAgent("qwen", { home, modelUrl: model.baseUrl, path: user.env.PATH });
  const chats = qwenChatsFolder(home, user.workspace);
  const config = {
    ...user.config,
    agents: { qwen },
  };
  user.configure(config);

  /** Runs `qwen` as the user would, with no Homeward. Returns the session's id. */
  async function runQwenAlone(prompt: string) {
    const args = ["--approval-mode", "yolo", "--prompt", prompt];
    const child = spawn(qwen.command, args, {
      cwd: user.workspace,
      env: { ...user.env, ...qwen.env },
    });
    child.stdin.end();
    expect(await watch(child).ended).toMatchObject({ code: 0 });
    return readdirSync(chats)
      .find((name) => name.endsWith(".jsonl"))
      ?.replace(".jsonl", "");
  }

  /** Stands in for the minutes that a session must be left alone before Homeward takes it up. */
  function leaveAlone(sessionId: string) {
    const earlier = new Date(Date.now() - HOUR_MS);
    utimesSync(join(chats, `${sessionId}.jsonl`), earlier, earlier);
  }

  const promptsWith = (text: string) =>
    model.prompts().filter((prompt) => prompt.text.includes(text));
  return { ...user, model, chats, config, runQwenAlone, leaveAlone, promptsWith };
}
