import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { HOUR_MS, MINUTE_MS, SECOND_MS } from "@homeward/base";
import { PROGRAMS } from "@homeward/testkit/programs";
import { REAL_AGENTS, type RealAgentName } from "@homeward/testkit/real-agents";
import { expect, test, vi } from "vitest";
import { afterPoll } from "../user/github-user.fixture.ts";
import { isRunning } from "../user/homeward.fixture.ts";
import { type AgentUser, agentUser } from "./agent-user.fixture.ts";

// Every agent goes through one story. A step asserts what all agents must do, and returns the rows
// of the manual's table in which they may differ.

/** A mode in which it asks, and a model that is not its default. */
const CHOICES = {
  claude: { mode: "default", model: "haiku" },
  codex: { mode: "read-only", model: "gpt-5.5" },
  gemini: { mode: "default", model: "gemini-3.8-flash" },
  qwen: { mode: "default", model: "second" },
  opencode: { mode: "build", model: "loopback/second" },
  copilot: { mode: "agent", model: "gpt-5" },
};

const TASK = "Make uploads retry, and open a pull request.";
const REPLY = "Fixed the spelling, and pushed again.";
const OPEN_A_PR = [
  "git commit --allow-empty -m Retry",
  "git push --set-upstream origin HEAD",
  'gh pr create --title "Retry uploads" --body "Three times."',
].join(" && ");
const HANDLED = { state: "delivered", reason: "turn_ended" };

const yesOrNo = (is: boolean) => (is ? "Yes" : "No");

// A story starts its agent eight times, which is slow on a crowded machine.
vi.setConfig({ testTimeout: 15 * MINUTE_MS });

test.for(REAL_AGENTS)("%s does what the manual says", async (name) => {
  const user = await agentUser(name, { asks: true, otherDefaultModel: true });
  const steps = [
    opensPrInTheCheckout,
    wakesWithHistory,
    commentsUnderTheUsersLogin,
    meetsUsageLimit,
    survivesKill,
    opensPrInWorktreeAsItComes,
  ];
  const seen = { "Version tested": Object.values(PROGRAMS[name].packages)[0] };
  for (const step of steps) Object.assign(seen, await step(user, name));

  expect(user.model.refused()).toEqual([]);
  expect(seen).toEqual(manualOn(name));
});

async function opensPrInTheCheckout(user: AgentUser, name: RealAgentName) {
  const path = join(user.workspace, "reply.md");
  user.git("switch", "--create", "retry");
  user.model.on(
    TASK,
    { kind: "shell", command: OPEN_A_PR },
    { kind: "write", path, content: `${REPLY}\n` },
    { kind: "reply", text: "It is open." },
  );

  const { mode, model } = CHOICES[name];
  const flags = ["--no-worktree", "--mode", mode, "--model", model];
  const { code, stdout, stderr } = await user.run(["run", ...flags, TASK], {
    input: "y\nalways\n",
  });

  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  expect(stdout).toContain(`(${name}, model ${model}, mode ${mode})`);
  expect(stdout).toContain(`│ ${OPEN_A_PR}\n`);
  expect(stdout).toContain(`│ ${path}\n  │ @@ -1 +1 @@\n  │ +${REPLY}\n`);
  expect(stdout).toContain("It is open.");
  const [{ url }] = user.repository.pulls();
  await expect.poll(user.latest).toMatchObject({ prs: [{ url, source: "create" }] });
  return {
    "Binds its pull request in your checkout": "Yes",
    "Asks with the whole command, or the diff": "Yes",
  };
}

async function wakesWithHistory(user: AgentUser, name: RealAgentName) {
  const path = join(user.workspace, "words.txt");
  await user.untilAsleep();
  user.model.on("spellcheck", { kind: "write", path, content: "retry\n" });
  user.repository.pulls()[0].failCheck("spellcheck");

  const asks = async () => (await user.latest()).permissions.length > 0;
  await expect.poll(async () => existsSync(path) || (await asks())).toBe(true);
  const askedAgain = !existsSync(path);
  if (askedAgain) await user.allow();
  await user.untilAsleep();

  expect(user.promptsWith("spellcheck")).toMatchObject([{ history: [TASK] }]);
  const turn = user.model.requests().findLast(({ tools }) => tools.length > 1);
  expect(turn.model).toContain(CHOICES[name].model.replace("loopback/", ""));
  if (askedAgain) expect(await user.latest()).toMatchObject({ mode: CHOICES[name].mode });
  return {
    "Wakes with its history, mode and model": "Yes",
    "An `always` for edits outlasts a sleep": yesOrNo(!askedAgain),
  };
}

async function commentsUnderTheUsersLogin(user: AgentUser) {
  const [pr] = user.repository.pulls();
  const gate = user.gate("reading");
  const post = "gh pr comment --body-file reply.md";
  user.model.on(
    "Is it fixed?",
    { kind: "shell", command: post },
    { kind: "shell", command: `${gate.command} && gh pr view --comments` },
  );
  pr.comment("reviewer", "Is it fixed?");
  expect(await user.allow()).toContain(post);
  await user.allow();
  await gate.reached();
  expect(pr.posted()).toHaveLength(1);
  pr.comment("maintainer", "Please add a test as well.");
  await expect.poll(() => user.eventAbout("add a test")).toMatchObject({ state: "waiting" });
  gate.open();

  await expect.poll(() => user.eventAbout("add a test")).toMatchObject(HANDLED);
  await expect.poll(() => user.eventAbout(REPLY)).toMatchObject({ reason: "own_comment" });
  const results = user.model
    .requests()
    .map(({ entries }) => entries.findLast(({ from }) => from === "tool"));
  expect(results.some((result) => result?.text.includes("add a test"))).toBe(true);
  expect(user.promptsWith(REPLY)).toEqual([]);
  return { "Its comments are told from yours": "Yes" };
}

async function meetsUsageLimit(user: AgentUser) {
  const [pr] = user.repository.pulls();
  const event = () => user.eventAbout("Rename the flag");
  const resetsAt = Date.now() + HOUR_MS;
  user.model.fail({ kind: "usage_limit", resetsAt });
  pr.comment("reviewer", "Rename the flag.");

  await expect.poll(event).toMatchObject({ state: "waiting", reason: "usage_limit" });
  const retryAt = Date.parse((await event()).retryAt);
  user.model.recover();
  await user.run(["replay", "--pr", pr.url]);

  await expect.poll(event).toMatchObject(HANDLED);
  expect(user.promptsWith("Rename the flag")).toHaveLength(1);
  const isAtReset = Math.abs(retryAt - resetsAt) < 2 * MINUTE_MS;
  return { "At a usage limit, an event waits": isAtReset ? "Until the reset" : "A growing pause" };
}

async function survivesKill(user: AgentUser) {
  const [pr] = user.repository.pulls();
  const gate = user.gate("killed");
  user.model.on("Run the slow tests", { kind: "shell", command: gate.command });
  pr.comment("reviewer", "Run the slow tests.");
  await user.allow();
  const pid = await gate.reached();

  user.model.on("Run the slow tests", { kind: "reply", text: "They pass." });
  await user.killAndRestart();

  await expect.poll(() => user.eventAbout("slow tests")).toMatchObject(HANDLED);
  await afterPoll(user.client());
  expect(user.promptsWith("Run the slow tests")).toMatchObject([
    {},
    { text: expect.stringContaining("restarted"), history: expect.arrayContaining([TASK]) },
  ]);
  await expect.poll(() => isRunning(pid)).toBe(false);
  await user.untilAsleep();
  return { "Survives `kill -9` in a turn": "Yes" };
}

/** With no mode, no model and none of the settings that make it ask. */
async function opensPrInWorktreeAsItComes(user: AgentUser, name: RealAgentName) {
  user.setUpAgent();
  user.git("switch", "main");
  user.model.on("Open another", { kind: "shell", command: OPEN_A_PR });

  const { code, stdout } = await user.run(["run", "Open another."], { input: "y\n" });

  expect(code).toBe(0);
  const { url } = user.repository.pulls()[1];
  await expect.poll(user.latest).toMatchObject({ worktree: expect.any(String), prs: [{ url }] });
  const warns = stdout.includes("with no permission prompt");
  expect(warns || stdout.includes("Permission needed")).toBe(true);

  const query = { cwd: user.workspace, agent: name };
  const { data, error } = await user.client().GET("/sessions/adoptable", { params: { query } });
  expect(data?.sessions.length ?? error.code).toBeOneOf([1, 2, "agent_unsupported"]);
  return {
    "Binds its pull request in a worktree": "Yes",
    "As it comes, gets the warning that it may not ask": yesOrNo(warns),
    "`follow` finds its sessions": data ? "Yes" : "Give `--session`",
  };
}

test("Claude Code's tests run on after its turn, and what it then says and asks is shown", async () => {
  const user = await agentUser("claude");
  const tests = user.gate("tests");
  user.model.on(
    "Test it",
    { kind: "shell", command: tests.command, background: true },
    { kind: "reply", text: "They are running." },
  );
  user.model.on(
    "<task-notification>",
    { kind: "shell", command: OPEN_A_PR },
    { kind: "reply", text: "They pass, and the pull request is open." },
  );

  const run = user.start(["run", "--mode", "default", "Test it."], { input: "y\n" });
  await run.waitFor(/They are running\.\nWaiting up to 30 minutes/);
  await run.stop("SIGINT");
  const pid = await tests.reached();
  await afterPoll(user.client());
  expect(isRunning(pid)).toBe(true);
  tests.open();

  expect(await user.allow()).toContain(OPEN_A_PR);
  await user.untilAsleep();
  await user.untilBound();
  const { stdout } = await user.run(["attach"]);
  expect(stdout).toMatch(/They pass, and the pull request is open\.\n+Following http/);
});

test("run waits for Claude Code's work in the background, and a cancel ends that work", async () => {
  const user = await agentUser("claude");
  const server = user.gate("server");
  user.model.on("Serve it", { kind: "shell", command: server.command, background: true });

  const run = user.start(["run", "--mode", "default", "Serve it."]);
  run.child.stdin.write("y\n");
  await run.waitFor(/Waiting up to 30 minutes/);
  const pid = await server.reached();
  const path = { id: (await user.latest()).sessionId };
  await user.client().POST("/session/{id}/cancel", { params: { path } });

  expect((await run.ended).stdout).toContain("work in the background was cancelled");
  await expect.poll(() => isRunning(pid)).toBe(false);
});

test("an event that met a usage limit goes on by itself at the reset", async () => {
  const user = await agentUser("qwen");
  user.git("switch", "--create", "retry");
  user.model.on(TASK, { kind: "shell", command: OPEN_A_PR });
  await user.run(["run", "--no-worktree", TASK], { input: "y\n" });
  const event = () => user.eventAbout("Rename the flag");

  // On a crowded machine this is over before the agent asks, and the first pause is waited out.
  user.model.fail({ kind: "usage_limit", resetsAt: Date.now() + 15 * SECOND_MS });
  user.repository.pulls()[0].comment("reviewer", "Rename the flag.");
  await expect.poll(event).toMatchObject({ state: "waiting", reason: "usage_limit" });
  user.model.recover();

  await expect.poll(event, { timeout: 2 * MINUTE_MS }).toMatchObject(HANDLED);
});

/** The agent's column of the table in the manual. */
function manualOn(name: RealAgentName) {
  const page = readFileSync(new URL("../../../docs/agents.md", import.meta.url), "utf8");
  const [table] = /^(?:\|.*\n)+/m.exec(page);
  const [head, _rule, ...rows] = table
    .trim()
    .split("\n")
    .map((line) => line.split("|").map((cell) => cell.trim()));
  const column = head.findIndex((cell) => cell.includes(`\`${name}\``));
  return Object.fromEntries(rows.map((row) => [row[1], row[column]]));
}
