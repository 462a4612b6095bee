import { existsSync, readdirSync } from "node:fs";
import { createClient, unwrap } from "@homeward/sdk";
import { scratchFolder } from "@homeward/testkit/scratch.fixture.ts";
import { createScriptedAgent } from "@homeward/testkit/scripted-agent";
import { expect, test } from "vitest";
import { scratchHome } from "../user/homeward.fixture.ts";

test("the demo shows each prompt, keeps its page up, and clears everything away", async () => {
  const scratch = scratchFolder();
  const user = scratchHome({ TMPDIR: scratch });
  const demo = user.start(["demo"]);
  const [, baseUrl, token] = await demo.waitFor(/page: (\S+)\/#token=(\S+)\n/);

  const { stdout } = demo.output;
  expect(stdout).toContain("│ AssertionError: expected 4 attempts, but saw 3");
  expect(stdout).toContain("src/upload.ts");
  expect(stdout).toContain("5 events: 5 delivered once, 0 duplicated, 0 lost.");
  const { sessions } = await unwrap(createClient({ baseUrl, token }).GET("/sessions"));
  expect(sessions).toMatchObject([{ prs: [{ number: 9517 }] }]);

  expect((await demo.stop("SIGINT")).code).toBe(0);
  await expect(fetch(baseUrl)).rejects.toThrow();
  expect(readdirSync(scratch)).toEqual([]);
  expect(existsSync(user.home.folder)).toBe(false);
});

test("with --agent it reports what that agent received, and declines what it asks to run", async () => {
  const agent = createScriptedAgent(scratchFolder());
  const result = { output: "pushed", exitCode: 0 };
  agent.on("AssertionError", { kind: "shell", command: "git push", ask: true, result });
  const command = [agent.command, ...agent.args].map((word) => `"${word}"`).join(" ");

  const { code, stdout } = await scratchHome().run([
    "demo",
    "--once",
    "--json",
    "--agent",
    command,
  ]);

  expect(JSON.parse(stdout).prompts).toEqual(agent.prompts().map(({ text }) => text));
  expect(agent.received().filter(({ kind }) => kind === "permission")).toHaveLength(1);
  expect(code).toBe(0);
});

test("an agent that is not there is named", async () => {
  expect(await scratchHome().run(["demo", "--agent", "no-such-agent --acp"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('"no-such-agent", was not found'),
  });
});
