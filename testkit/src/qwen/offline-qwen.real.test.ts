import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startModel } from "../loopback-model/index.ts";
import { scratchFolder } from "../scratch.fixture.ts";
import { connectTo } from "../scripted-agent/acp-client.fixture.ts";
import { prepareOfflineQwen } from "./index.ts";

test("the real qwen follows the loopback model's script, and remembers it after a kill", async () => {
  const model = await startModel();
  onTestFinished(model.close);
  const cwd = scratchFolder();
  const qwen = prepareOfflineQwen({ home: scratchFolder(), modelUrl: model.baseUrl });
  model.on(
    "write the note",
    { kind: "shell", command: "echo hello > note.txt" },
    { kind: "reply", text: "Written." },
  );
  model.on("take your time", { kind: "hold", gate: "never" });

  const first = await connectTo(qwen);
  const sessionId = await first.open(cwd);
  await first.prompt(sessionId, "write the note");
  expect(first.permissions).toHaveLength(1);
  expect(readFileSync(join(cwd, "note.txt"), "utf8")).toBe("hello\n");
  expect(first.said()).toBe("Written.");
  expect(existsSync(join(qwen.chatsFolder(cwd), `${sessionId}.jsonl`))).toBe(true);

  first.prompt(sessionId, "take your time").catch(() => {});
  await expect.poll(() => model.prompts().length).toBe(2);
  await first.kill();

  const second = await connectTo(qwen);
  await second.restore("resume", sessionId, cwd);
  await second.prompt(sessionId, "carry on");
  expect(model.prompts().map(({ text }) => text)).toEqual([
    "write the note",
    "take your time",
    "carry on",
  ]);
  expect(model.prompts().at(-1)?.history).toContain("write the note");
});
