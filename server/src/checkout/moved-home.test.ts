import { cpSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { daemonInClone } from "../testing/clone.fixture.ts";

/** A follower in a worktree under the home folder, as release 0.1.0 made them,
 * whose workspace is a folder inside the repository. */
async function followerInWorktree() {
  const daemon = await daemonInClone();
  const api = join(daemon.cwd, "api");
  mkdirSync(api);
  writeFileSync(join(api, "index.ts"), "");
  daemon.git("add", ".");
  daemon.git("commit", "--message=Add the API");
  await daemon.post("/workspaces", { cwd: api });
  const session = await daemon.createSession({ cwd: api, worktree: { slug: "fix" } });
  await session.bind(7);
  const made = dirname((await session.describe()).cwd);
  await daemon.stop();
  const cwd = join(daemon.machine.worktreesFolder, "widgets-0a1b2c", "fix", "api");
  mkdirSync(join(cwd, "../.."), { recursive: true });
  daemon.git("worktree", "move", made, dirname(cwd));
  daemon.disk.database.prepare("UPDATE sessions SET cwd = ?").run(cwd);
  const [from, to] = [daemon.machine.worktreesFolder, join(daemon.root, "moved")];
  const restart = () => daemon.start({ machine: { ...daemon.machine, worktreesFolder: to } });
  return { ...daemon, session, from, to, restart, oldCwd: cwd, newCwd: cwd.replace(from, to) };
}

test("a session follows its worktree to the new home, where git no longer prunes it", async () => {
  const { session, from, to, restart, newCwd, git, gitIn } = await followerInWorktree();
  renameSync(from, to);

  await restart();
  git("worktree", "prune");

  expect((await session.describe()).cwd).toBe(newCwd);
  expect((await session.resume()).status).toBe(200);
  expect(gitIn(newCwd, "branch", "--show-current")).toBe("worktree-fix");
});

test("a copy of the home folder takes no worktree from the original", async () => {
  const { session, from, to, restart, oldCwd, git } = await followerInWorktree();
  cpSync(from, to, { recursive: true });

  await restart();

  expect((await session.describe()).cwd).toBe(oldCwd);
  expect(git("worktree", "list")).not.toContain(to);
});

test("a session whose worktree git has already pruned does not wake, and stays a follower", async () => {
  const { session, from, to, restart, git, rowOf, logged } = await followerInWorktree();
  renameSync(from, to);
  git("worktree", "prune");

  await restart();

  expect((await session.resume()).body.code).toBe("worktree_marker_missing");
  expect((await rowOf(session.id)).prs).toMatchObject([{ number: 7 }]);
  expect(JSON.stringify(logged)).toContain("could not be repaired");
});
