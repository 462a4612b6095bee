import { execFileSync } from "node:child_process";
import { startModel } from "@homeward/testkit/loopback-model";
import { prepareRealAgent, REAL_AGENTS } from "@homeward/testkit/real-agents";
import { scratchFolder } from "@homeward/testkit/scratch.fixture.ts";
import { connectTo } from "@homeward/testkit/scripted-agent/acp-client.fixture.ts";
import { expect, onTestFinished, test } from "vitest";
import { writePromptFile } from "./prompt-files.ts";

const TEXT = "The twentieth finding.\n";
const CASES = [
  ...REAL_AGENTS.map((name) => ({ name, what: "a prompt's file", content: TEXT })),
  // It alone goes by the folder's ignore file.
  { name: "gemini", what: "an attachment", content: { name: "a.md", bytes: Buffer.from(TEXT) } },
] as const;

test.each(CASES)("$name reads $what, and asks for no permission", async ({ name, content }) => {
  const model = await startModel();
  onTestFinished(model.close);
  const cwd = scratchFolder();
  execFileSync("git", ["init", "--quiet"], { cwd });
  const path = await writePromptFile(cwd, content, Date.now());
  model.on("Read the review", { kind: "read", path });

  const options = { home: scratchFolder(), modelUrl: model.baseUrl, asks: true };
  const agent = await connectTo(prepareRealAgent(name, options));
  await agent.prompt(await agent.open(cwd), "Read the review");

  expect(agent.permissions).toEqual([]);
  expect(JSON.stringify(model.requests())).toContain("The twentieth finding.");
});
