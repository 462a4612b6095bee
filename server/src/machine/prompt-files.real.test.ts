import { execFileSync } from "node:child_process";
import { startModel } from "@homeward/testkit/loopback-model";
import { prepareRealAgent, REAL_AGENTS } from "@homeward/testkit/real-agents";
import { scratchFolder } from "@homeward/testkit/scratch.fixture.ts";
import { connectTo } from "@homeward/testkit/scripted-agent/acp-client.fixture.ts";
import { expect, onTestFinished, test } from "vitest";
import { writePromptFile } from "./prompt-files.ts";

test.each(REAL_AGENTS)("%s reads a prompt's file, and asks for no permission", async (name) => {
  const model = await startModel();
  onTestFinished(model.close);
  const cwd = scratchFolder();
  execFileSync("git", ["init", "--quiet"], { cwd });
  const path = await writePromptFile(cwd, "The twentieth finding.\n", Date.now());
  model.on("Read the review", { kind: "read", path });

  const options = { home: scratchFolder(), modelUrl: model.baseUrl, asks: true };
  const agent = await connectTo(prepareRealAgent(name, options));
  await agent.prompt(await agent.open(cwd), "Read the review");

  expect(agent.permissions).toEqual([]);
  expect(JSON.stringify(model.requests())).toContain("The twentieth finding.");
});
