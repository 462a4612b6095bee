import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startModel } from "../loopback-model/index.ts";
import { scratchFolder } from "../scratch.fixture.ts";
import { connectTo } from "../scripted-agent/acp-client.fixture.ts";
import { prepareRealAgent, REAL_AGENTS } from "./index.ts";

test.each(REAL_AGENTS)("%s follows the loopback model's script, offline", async (name) => {
  const model = await startModel();
  onTestFinished(model.close);
  const cwd = scratchFolder();
  const program = prepareRealAgent(name, { home: scratchFolder(), modelUrl: model.baseUrl });
  model.on(
    "write the notes",
    { kind: "shell", command: "echo hello > first.txt" },
    { kind: "write", path: join(cwd, "second.txt"), content: "again\n" },
    { kind: "reply", text: "Written." },
  );

  const agent = await connectTo(program);
  await agent.prompt(await agent.open(cwd), "write the notes");

  expect(readFileSync(join(cwd, "first.txt"), "utf8")).toBe("hello\n");
  expect(readFileSync(join(cwd, "second.txt"), "utf8")).toBe("again\n");
  expect(agent.said()).toMatch(/Written\.$/);
  expect(model.prompts()).toEqual([{ text: "write the notes", history: [] }]);
  expect(model.refused()).toEqual([]);
});
