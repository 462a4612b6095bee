import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { findPr } from "../bindings/by-hand.ts";
import { planBindings } from "../bindings/plan.ts";
import { findRepositories } from "../machine/repositories.ts";
import { daemonInClone } from "../testing/clone.fixture.ts";
import { prUrl } from "../testing/daemon.fixture.ts";
import { nameWorktree } from "./worktrees.ts";

test("parallel sessions each get a folder and a branch, and the checkout stays as it was", async () => {
  const { createSession, git, gitIn } = await daemonInClone();
  const sessions = await Promise.all([1, 2, 3].map(() => createSession({ worktree: {} })));
  const places = await Promise.all(sessions.map((session) => session.describe()));

  expect(new Set(places.map(({ cwd }) => gitIn(cwd, "branch", "--show-current"))).size).toBe(3);
  expect(git("status", "--short", "--branch")).toBe("## main");
});

test("a pr-N worktree holds that PR's commit, is bound to it, and goes with its session", async () => {
  const { createSession, git, gitIn, post } = await daemonInClone();
  const commit = git("commit-tree", "HEAD^{tree}", "-p", "HEAD", "-m", "By an outsider");
  git("push", "origin", `${commit}:refs/pull/7/head`);

  const session = await createSession({ worktree: { slug: "pr-7" } });
  const { cwd, prs } = await session.describe();
  expect(gitIn(cwd, "rev-parse", "HEAD")).toBe(commit);
  expect(prs).toMatchObject([{ url: prUrl(7), source: "worktree" }]);

  await post("/sessions/delete", { sessionIds: [session.id] });
  expect(existsSync(cwd)).toBe(false);
});

test("while gh cannot say whose a number is, no pr-N worktree is made from origin's", async () => {
  const { createSession, git, github } = await daemonInClone();
  git("push", "origin", "HEAD:refs/pull/7/head");
  git("remote", "add", "upstream", "https://github.com/upstream/widgets");
  github.isDown = true;

  await expect(createSession({ worktree: { slug: "pr-7" } })).rejects.toThrow("HTTP 502");
});

test("a name in use, an unknown PR and a folder outside git are each refused with the cause", async () => {
  const { createSession, cwd, get } = await daemonInClone();
  await createSession({ worktree: { slug: "fix" } });

  await expect(createSession({ worktree: { slug: "fix" } })).rejects.toThrow(
    "the branch worktree-fix exists",
  );
  await expect(createSession({ worktree: { slug: "pr-8" } })).rejects.toThrow("pull/8/head");
  rmSync(join(cwd, ".git"), { recursive: true });
  await expect(createSession({ worktree: {} })).rejects.toThrow(
    /not in a git repository.*--no-worktree/,
  );
  expect((await get("/sessions")).sessions).toHaveLength(1);
});

test("an agent that cannot start leaves no worktree behind", async () => {
  const { createSession, agents, git } = await daemonInClone();
  agents.start = "fails";
  await expect(createSession({ worktree: {} })).rejects.toThrow("could not start");
  expect(git("branch")).toBe("* main");
});

test.each([
  ["Fix the flaky upload test, please", "fix-the-flaky-upload-test-3f2b"],
  ["  Réparer l'envoi\r\n", "reparer-lenvoi-3f2b"],
  ["Use ghp_0123456789abcdefghij in ../ci", "use-in-ci-3f2b"],
  ["修复上传", "3f2b8c1a"],
  ["PR", "3f2b8c1a"],
])("the task %j names its worktree %s", (task, name) => {
  expect(nameWorktree(task, "3f2b8c1a-0000")).toBe(name);
});

test("a worktree lies inside the clone, and gets the workspace's files and then its set-up", async () => {
  const worktree = { copy: [".env", "absent"], setup: ["cp", ".env", "built"] };
  const { createSession, cwd: clone, git } = await daemonInClone({ worktree });
  writeFileSync(join(clone, ".env"), "KEY=1");
  git("push", "origin", "HEAD:refs/pull/7/head");

  const { cwd } = await (await createSession({ worktree: { about: "Retry uploads" } })).describe();
  const strangers = await (await createSession({ worktree: { slug: "pr-7" } })).describe();

  expect(cwd).toMatch(new RegExp(`^${clone}/.homeward-worktrees/retry-uploads-\\w{4}$`));
  expect(readFileSync(join(cwd, "built"), "utf8")).toBe("KEY=1");
  expect(readdirSync(strangers.cwd)).toEqual([".git"]);
  expect(git("status", "--short")).toBe("?? .env");
});

test("a set-up that fails says why, and leaves nothing", async () => {
  const setup = ["sh", "-c", "touch litter; echo No lockfile. >&2; exit 1"];
  const { createSession, git, cwd } = await daemonInClone({ worktree: { copy: [], setup } });
  await expect(createSession({ worktree: {} })).rejects.toThrow(
    "worktree.setup, sh, failed: No lockfile.",
  );
  expect([git("branch"), readdirSync(join(cwd, ".homeward-worktrees"))]).toEqual(["* main", []]);
});

test("what a set-up left does not keep a worktree, unless it has been changed since", async () => {
  const { createSession, post } = await daemonInClone({
    worktree: { copy: [], setup: ["touch", "built"] },
  });
  const sessions = await Promise.all(
    [1, 2].map(async () => (await createSession({ worktree: {} })).describe()),
  );
  writeFileSync(join(sessions[1].cwd, "built"), "By hand.");

  await post("/sessions/delete", { sessionIds: sessions.map(({ sessionId }) => sessionId) });

  expect(sessions.map(({ cwd }) => existsSync(cwd))).toEqual([false, true]);
});

test("a link in the repository cannot send a worktree elsewhere", async () => {
  const { createSession, cwd, chats } = await daemonInClone();
  symlinkSync(chats, join(cwd, ".homeward-worktrees"));
  await expect(createSession({ worktree: {} })).rejects.toThrow("is a link");
  expect(readdirSync(chats)).toEqual([]);
});

test("a base that only the remote has is fetched, and is what gh opens the pull request against", async () => {
  const { createSession, git, gitIn, bare } = await daemonInClone();
  const commit = gitIn(bare, "commit-tree", "main^{tree}", "-p", "main", "-m", "Release");
  gitIn(bare, "branch", "release", commit);

  const { cwd } = await (
    await createSession({ worktree: { slug: "fix", base: "release" } })
  ).describe();

  expect(gitIn(cwd, "rev-parse", "HEAD")).toBe(commit);
  expect(git("config", "branch.worktree-fix.gh-merge-base")).toBe("release");
  await expect(createSession({ worktree: { base: "relaese" } })).rejects.toThrow(
    "relaese is no branch",
  );
});

describe("deleting a session", () => {
  const commit = ({ git }) => git("commit", "--allow-empty", "--message=Work");

  async function whatIsLeftAfter(work) {
    const daemon = await daemonInClone();
    const session = await daemon.createSession({ worktree: { slug: "fix" } });
    const { cwd } = await session.describe();
    await work({ ...daemon, cwd, git: (...args) => daemon.gitIn(cwd, ...args) });
    await daemon.post("/sessions/delete", { sessionIds: [session.id] });
    return {
      folder: existsSync(cwd),
      branch: daemon.git("branch", "--list", "worktree-fix") !== "",
    };
  }

  test.each([
    ["nothing was done", () => {}],
    ["all is pushed", (it) => [commit(it), it.git("push", "origin", "HEAD")]],
  ])("removes its worktree and branch when %s", async (_, work) => {
    expect(await whatIsLeftAfter(work)).toEqual({ folder: false, branch: false });
  });

  test.each([
    ["a commit is not pushed", commit],
    ["a commit came after the push", (it) => [it.git("push", "origin", "HEAD"), commit(it)]],
    ["a commit is on no branch", (it) => [it.git("switch", "--detach"), commit(it)]],
    ["a commit is on a second branch", (it) => [it.git("switch", "--create", "more"), commit(it)]],
    [
      "the agent left its commit's branch",
      (it) => [commit(it), it.git("switch", "--detach", "main")],
    ],
    [
      "a new file is there, which git is set not to show",
      ({ git, cwd }) => [
        git("config", "status.showUntrackedFiles", "no"),
        writeFileSync(join(cwd, "notes"), ""),
      ],
    ],
    [
      "another session works there",
      ({ post, createSession, cwd }) =>
        post("/workspaces", { cwd }).then(() => createSession({ cwd })),
    ],
  ])("keeps them when %s", async (_, work) => {
    expect(await whatIsLeftAfter(work)).toEqual({ folder: true, branch: true });
  });
});

test("a number is not taken to be origin's where gh's default is the fork's parent", async () => {
  const daemon = await daemonInClone();
  const { git, github, machine, cwd } = daemon;
  const checkOut = () => daemon.createSession({ worktree: { slug: "pr-7" } });
  git("push", "origin", "HEAD:refs/pull/7/head");
  git("config", "remote.origin.gh-resolved", "upstream/widgets");
  Object.assign(github, { base: "upstream/widgets", parent: "upstream/widgets" });
  await expect(checkOut()).rejects.toThrow("git remote add upstream");

  github.isDown = true;
  await expect(checkOut()).rejects.toThrow("default here is upstream/widgets");
  await expect(findPr(machine, { cwd }, "7")).rejects.toThrow("default here is upstream/widgets");
  const plan = planBindings(
    [{ number: 7, source: "review" }],
    await findRepositories(machine, { cwd }),
  );
  expect(plan).toEqual({ prs: [], unresolved: 1 });

  for (const own of ["base", "Acme/Widgets"]) {
    git("config", "remote.origin.gh-resolved", own);
    expect((await findPr(machine, { cwd }, "7")).url).toBe(
      "https://github.com/acme/widgets/pull/7",
    );
  }
});
