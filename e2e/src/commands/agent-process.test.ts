import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createScriptedAgent } from "@homeward/testkit/scripted-agent";
import { expect, onTestFinished, test } from "vitest";
import { isRunning, scratchHome } from "../user/homeward.fixture.ts";

const HOLD = { kind: "hold", gate: "never" };

function userWithAgent() {
  const user = scratchHome();
  const agent = createScriptedAgent(join(user.root, "agent"));
  const read = (name: string) => readFileSync(join(user.workspace, name), "utf8");
  return { ...user, agent, read, entry: { command: agent.command, args: agent.args } };
}

test("after kill -9 of the daemon, what its agent left running ends, with no restart", async () => {
  const { agent, entry, configure, serve, start, read } = userWithAgent();
  configure({ agents: { scripted: entry } });
  const command = "trap '' TERM; sleep 600 >/dev/null 2>&1 & echo $! > pid";
  agent.on("Serve it", { kind: "shell", command }, { kind: "reply", text: "Serving." }, HOLD);
  const daemon = await serve();
  await start(["run", "--no-worktree", "Serve it."]).waitFor(/Serving/);
  const pid = Number(read("pid"));
  onTestFinished(() => void (isRunning(pid) && process.kill(pid, "SIGKILL")));
  expect(isRunning(pid)).toBe(true);

  await daemon.stop("SIGKILL");

  await expect.poll(() => isRunning(pid), { interval: 250 }).toBe(false);
});

test("an agent gets the forge's token and what its entry names, and no other secret of a channel", async () => {
  const { agent, entry, configure, run, read } = userWithAgent();
  const baseUrl = "http://127.0.0.1:1";
  configure({
    agents: { scripted: { ...entry, env: { SHARED: "$SHARED" } } },
    channels: {
      github: { type: "github", baseUrl, token: "$GITHUB_TOKEN" },
      chat: { type: "telegram", baseUrl, token: "$CHAT", allowedUsers: ["$ME"] },
      team: { type: "telegram", baseUrl, token: "$SHARED", allowedUsers: ["42"] },
    },
  });
  agent.on("Look", { kind: "shell", command: "env > seen" }, { kind: "reply", text: "Seen." });
  const env = { GITHUB_TOKEN: "for-gh", CHAT: "1:for-chat", SHARED: "2:for-both", ME: "42" };

  await run(["run", "--no-worktree", "Look."], { env });

  const seen = read("seen").split("\n");
  expect(seen).toEqual(
    expect.arrayContaining(["GITHUB_TOKEN=for-gh", "SHARED=2:for-both", "ME=42"]),
  );
  expect(seen.join()).not.toContain("for-chat");
});

test("a wrapper's banner with no final newline does not keep its agent from being heard", async () => {
  const { entry, configure, run } = userWithAgent();
  const args = ["-c", 'printf "Starting {1/2}... "; exec "$@"', "sh", entry.command, ...entry.args];
  configure({ agents: { wrapped: { command: "sh", args } } });

  expect((await run(["run", "--no-worktree", "Hello."])).stdout).toContain("Done.");
});
