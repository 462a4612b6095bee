import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { afterPoll, untilDormant } from "../user/github-user.fixture.ts";
import { qwenUser } from "./qwen-user.fixture.ts";

const OPEN_A_PR = [
  "git commit --allow-empty -m Retry",
  "git push --set-upstream origin HEAD",
  'gh pr create --title "Retry uploads" --body "Three times."',
].join(" && ");

test("homeward run leads qwen to open a PR, which is bound at once, and whose failed check wakes it", async () => {
  const user = await qwenUser();
  const { model, repository } = user;
  model.on(
    "Make uploads retry",
    { kind: "shell", command: OPEN_A_PR },
    { kind: "hold", gate: "bound" },
    { kind: "reply", text: "The PR is open." },
  );

  const run = user.start(["run", "Make uploads retry."]);
  await run.waitFor(/Permission needed.*gh pr create.*Answer y, n/s);
  run.child.stdin.write("y\n");
  await expect
    .poll(user.sessions)
    .toMatchObject([{ pendingTurns: 1, prs: [{ source: "create" }] }]);
  model.release("bound");
  const { code, stdout } = await run.ended;
  const [pr] = repository.pulls();
  expect(code).toBe(0);
  expect(stdout).toContain(`The PR is open.\n\nFollowing ${pr.url}`);

  const [{ sessionId }] = await user.sessions();
  await untilDormant(user.client(), sessionId);
  pr.failCheck("spellcheck");
  await expect.poll(() => user.promptsWith("spellcheck")).not.toEqual([]);
  await afterPoll(user.client());
  expect(user.promptsWith("spellcheck")).toMatchObject([
    { history: expect.arrayContaining(["Make uploads retry."]) },
  ]);
  expect(user.git("status", "--short", "--branch")).toBe("## main...origin/main");
});

test("a session made by qwen alone is followed, waits for its owner, and is woken with its history", async () => {
  const user = await qwenUser();
  user.git("switch", "--create", "retry");
  const sessionId = await user.runQwenAlone("The password is swordfish.");
  const pr = user.repository.openPull({ branch: "retry" });

  const { code, stdout } = await user.run(["follow"]);
  expect(code).toBe(0);
  expect(stdout).toContain(`Following ${pr.url}\nAnother program used the session lately.`);
  pr.failCheck("spellcheck");
  await afterPoll(user.client());
  expect(await user.sessions()).toMatchObject([{ sessionId, busy: true, state: "dormant" }]);
  expect(user.promptsWith("spellcheck")).toEqual([]);

  user.leaveAlone(sessionId);
  await expect
    .poll(() => user.promptsWith("spellcheck"))
    .toMatchObject([{ history: expect.arrayContaining(["The password is swordfish."]) }]);
});

test("a sidecar that qwen wrote is in pr-bindings under that session's id, and its PR wakes it", async () => {
  const user = await qwenUser();
  user.git("switch", "--create", "retry");
  user.model.on(
    "Open the PR",
    { kind: "shell", command: OPEN_A_PR },
    { kind: "hold", gate: "written" },
    { kind: "reply", text: "Open." },
  );
  // It writes the sidecar in the background, and would not wait for that to exit.
  const running = user.runQwenAlone("Open the PR.");
  await expect.poll(() => readdirSync(user.chats).join()).toMatch(/\.pr\.json(,|$)/);
  user.model.release("written");
  const sessionId = await running;
  const [pr] = user.repository.pulls();
  expect((await user.run(["doctor"])).stdout).toContain(`sidecars: "${user.chats}"`);

  user.configure({ ...user.config, workspaces: [{ cwd: user.workspace, sidecars: user.chats }] });
  await user.serve();
  expect(await user.snapshot()).toMatchObject({
    partial: false,
    bindings: [
      { sessionId, workspaceCwd: user.workspace, prs: [{ number: pr.number, url: pr.url }] },
    ],
  });

  user.leaveAlone(sessionId);
  pr.failCheck("spellcheck");
  await expect
    .poll(() => user.promptsWith("spellcheck"))
    .toMatchObject([{ history: expect.arrayContaining(["Open the PR."]) }]);
});
