import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { unwrap } from "@homeward/sdk";
import { createScriptedAgent } from "@homeward/testkit/scripted-agent";
import { expect, test } from "vitest";
import { userInClone } from "./user.fixture.ts";

const ASK_TO_TOUCH = { kind: "shell", command: "touch made", ask: true };

test("leaving does not stop a run, and attach returns to its question by the PR's number", async () => {
  const { agent, start, run, sessions, repository } = await userInClone();
  repository.openPull({ number: 7 });
  const say = (...pieces: string[]) => pieces.map((text) => ({ kind: "reply", text }) as const);
  agent.on(
    "/review 7",
    ...say("Let ", "me "),
    { kind: "hold", gate: "left" },
    ...say("look."),
    ASK_TO_TOUCH,
    ...say("Looks\u001b[2J", " right", "."),
  );

  const first = start(["run", "/review 7"]);
  await expect.poll(agent.prompts).toHaveLength(1);
  await first.waitFor(/Ctrl-C/);
  expect(await first.stop("SIGINT")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("goes on without you"),
  });
  agent.release("left");
  await expect.poll(sessions).toMatchObject([{ permissions: [{}], prs: [{ number: 7 }] }]);

  const { code, stdout } = await run(["attach", "7"], {
    input: "maybe\r\n Y \r\nAnd the docs?\r\n",
  });
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /> \/review 7\nLet me look\.\n.*│ touch made.*(Answer y, n or always.\n){2}.*Looks right.*> And the docs\?\nDone\./s,
  );
  const [{ cwd, sessionId }] = await sessions();
  expect(existsSync(join(cwd, "made"))).toBe(true);
  await expect.poll(sessions).toMatchObject([{ state: "dormant" }]);

  const again = await run(["attach", sessionId.slice(0, 8)], { input: "Thanks.\n" });
  expect(again.stdout.match(/^L.*/gm)).toEqual(["Let me look.", "Looks right."]);
  expect(agent.prompts().at(-1)).toMatchObject({
    text: "Thanks.",
    history: ["/review 7", "And the docs?"],
  });
});

test("a run allows nothing that it was not told to, and fails when its turn does", async () => {
  const { agent, run, sessions, workspace, git, client } = await userInClone();
  agent.on("Make it", ASK_TO_TOUCH);
  agent.on("Break", { kind: "fail", message: "The model is overloaded." });

  expect((await run(["run", "--no-worktree", "Make it."])).stdout).toContain(
    "is waiting for a permission",
  );
  await run(["attach"], { input: "n\n" });
  expect(await sessions()).toMatchObject([{ cwd: workspace, pendingTurns: 0 }]);
  expect(existsSync(join(workspace, "made"))).toBe(false);

  expect(await run(["run", "Break."])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("The model is overloaded."),
  });
  // It failed before the agent had done anything.
  expect(await sessions()).toHaveLength(1);
  expect(git("branch")).toBe("* main");
  expect(git("worktree", "list")).not.toContain("break");
  agent.on("Half", { kind: "reply", text: "I have begun." }, { kind: "fail", message: "No." });
  expect((await run(["run", "--base", "main", "Half of it."])).stdout).toMatch(
    /on worktree-half-of-it-\w{4}\n/,
  );
  expect(await sessions()).toHaveLength(2);
  expect(await run(["run", " "])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("The prompt is empty"),
  });
  expect(await run(["run", "--worktree", "../up", "Go."])).toMatchObject({ code: 2 });
  const cwd = join(workspace, "elsewhere");
  mkdirSync(cwd);
  expect((await run(["run", "--agent", "scriptd", "Go."], { cwd })).stderr).toContain(
    'No agent is named "scriptd"',
  );
  expect((await unwrap(client().GET("/workspaces"))).workspaces).toHaveLength(1);
});

test("follow takes this directory's latest session, and unfollow asks which PR a number means", async () => {
  const { agent, run, workspace, github, repository, snapshot, client } = await userInClone();
  const pr = repository.openPull({ number: 7 });
  const other = github.repository("acme/gears").openPull({ number: 7 });
  expect((await run(["follow", "7"])).stderr).toContain(`no session in ${workspace}`);
  expect((await unwrap(client().GET("/workspaces"))).workspaces).toEqual([]);
  const begun = (cwd, day) =>
    agent.addSession({ cwd, prompts: ["Hello."], updatedAt: `2025-01-0${day}T00:00:00Z` });
  const [latest, older] = [begun(workspace, 2), begun(workspace, 1), begun("/elsewhere", 3)];

  expect((await run(["follow", "#7"])).stdout).toContain(
    `Following ${pr.url}\nIts events will wake`,
  );
  await run(["follow", `${other.url}/files`, "--session", older]);
  expect(await run(["follow", "seven"])).toMatchObject({ code: 2 });
  expect(await run(["unfollow", "7"])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/acme\/gears\/pull\/7 or \S+acme\/widgets\/pull\/7/),
  });
  expect((await run(["unfollow", "acme/gears#7"])).stdout).toBe(
    `Session ${older} no longer follows ${other.url}\n`,
  );
  expect(await run(["unfollow", "8"])).toMatchObject({ code: 1 });

  expect((await snapshot()).bindings).toMatchObject([
    { sessionId: latest, prs: [{ url: pr.url }] },
    { sessionId: older, prs: [] },
  ]);
});

test("backfill prints its counts, and says when gh could not be asked", async () => {
  const { run, github, repository, workspace, untilBound } = await userInClone();
  repository.openPull({ number: 7 });
  await run(["run", "/review 7"]);
  await untilBound();
  const { workspaces } = JSON.parse((await run(["backfill", "--json"])).stdout);
  expect(workspaces).toMatchObject([
    { workspaceCwd: workspace, scanned: 1, alreadyBound: 1, ghAvailable: true },
  ]);

  github.revokeToken(github.token);
  expect((await run(["backfill"])).stdout).toMatch(
    /workspace +1 +0 +1 +0 +0\n.*gh could not be asked.*401/,
  );
});

test("follow looks at every installed agent, and says which sessions no list shows", async () => {
  const { run, root, workspace, repository, config, configure, sessions } = await userInClone();
  repository.openPull({ number: 7 });
  const other = createScriptedAgent(join(root, "other"));
  const codex = { command: other.command, args: other.args };
  const broken = { command: "false" };
  configure({
    ...config,
    agents: { ...config.agents, broken, codex, absent: { command: "absent" } },
  });

  const none = await run(["follow", "7"]);
  expect(none.stdout).toMatch(/The agent broken failed.*codex exec.*--session/s);
  expect(none.stdout).not.toContain("absent");
  expect(none.code).toBe(1);

  const listed = other.addSession({ cwd: workspace, prompts: ["Hello."] });
  expect((await run(["follow", "7"])).code).toBe(0);
  const named = other.addSession({ cwd: workspace, prompts: ["Hello again."] });
  expect((await run(["follow", "7", "--session", named])).code).toBe(0);
  expect(await sessions()).toMatchObject([
    { sessionId: named, agent: "codex" },
    { sessionId: listed, agent: "codex" },
  ]);

  expect((await run(["follow", "7", "--session", "mistyped"])).stderr).toMatch(
    /scripted cannot restore mistyped.*codex cannot restore mistyped/s,
  );
});

test("run and status name a usage limit and its time", async () => {
  const { run, agent, repository, untilBound } = await userInClone();
  repository.openPull({ number: 7 });
  await run(["run", "/review 7"]);
  await untilBound();
  const resetsAt = Date.now() + 3_600_000;
  agent.on("more", { kind: "fail", message: "Spent.", cause: "usage_limit", resetsAt });

  const { code, stdout } = await run(["run", "Do more."]);

  expect(code).toBe(1);
  expect(stdout).toMatch(/scripted is at its usage limit \(Spent.*Try again after \w{3} \d\d:\d\d/);
  expect((await run(["status"])).stdout).toMatch(/usage limit.*Events wait until \w{3} \d\d:\d\d/);
});

test("a session whose history is gone offers a fresh conversation, on its branch", async () => {
  const { run, agent, repository, untilBound } = await userInClone();
  repository.openPull({ number: 7 });
  await run(["run", "--worktree", "review", "/review 7"]);
  await untilBound();
  expect((await run(["fresh", "7"])).stderr).toContain("has not lost its history");
  agent.refuseRestore("missing");
  expect((await run(["attach", "7"], { input: "Go on.\n" })).stdout).toContain("homeward fresh");
  expect((await run(["status"])).stdout).toContain("homeward fresh");

  expect((await run(["fresh", "7"])).stdout).toMatch(/on worktree-review\nFollowing .*\/pull\/7/);
  await run(["attach", "7"], { input: "Go on.\n" });

  const [first, second] = agent.prompts();
  expect(second).toMatchObject({ cwd: first.cwd, history: [] });
  expect(second.text).toMatch(/worktree-review, .*\/pull\/7.*Go on\.$/s);
});
