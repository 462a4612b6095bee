import { appendFileSync, existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { WORKTREE_GRACE_MS, WORKTREE_SWEEP_MS } from "../limits.ts";
import { daemonInClone } from "../testing/clone.fixture.ts";
import { prUrl } from "../testing/daemon.fixture.ts";

/** A sleeping session whose one commit is in a pull request, and on no branch of the remote. */
async function squashMerged() {
  const daemon = await daemonInClone({ worktree: { copy: [".env"] } });
  writeFileSync(join(daemon.cwd, ".env"), "KEY=1");
  appendFileSync(join(daemon.cwd, ".git/info/exclude"), ".env\n");
  const session = await daemon.createSession({ worktree: { slug: "fix" } });
  const { cwd } = await session.describe();
  const git = (...args) => daemon.gitIn(cwd, ...args);
  git("commit", "--allow-empty", "--message=Work");
  git("push", "origin", "HEAD:refs/pull/7/head");
  const bind = (number, state) =>
    daemon.request("PATCH", `${session.path}/metadata`, {
      pr: { number, url: prUrl(number), state },
    });
  await bind(7, "merged");
  await session.detach();

  /** Lets one sweep begin, this much later. */
  async function sweepAfter(ms) {
    daemon.clock.jump(ms);
    await daemon.clock.advance(WORKTREE_SWEEP_MS);
  }
  const kept = async () => (await daemon.get("/needs")).needs.map(({ cause }) => cause).join();
  const untilRemoved = () =>
    expect
      .poll(async () => [await sweepAfter(0), daemon.logged.map(({ message }) => message)][1])
      .toContain("A worktree was removed");
  await sweepAfter(0);
  return { daemon, session, cwd, git, bind, sweepAfter, kept, untilRemoved };
}

test("a day after a squash merge the worktree goes, and a wake makes it again", async () => {
  const { daemon, session, cwd, git, sweepAfter, untilRemoved } = await squashMerged();
  const head = git("rev-parse", "HEAD");

  await sweepAfter(WORKTREE_GRACE_MS);
  await untilRemoved();
  expect(existsSync(cwd)).toBe(false);
  await daemon.crash();

  expect((await session.resume()).status).toBe(200);
  expect([git("rev-parse", "HEAD"), git("branch", "--show-current")]).toEqual([
    head,
    "worktree-fix",
  ]);
  expect(existsSync(join(cwd, ".env"))).toBe(true);
});

test("the branch stays until the session is deleted", async () => {
  const { daemon, session, sweepAfter, untilRemoved } = await squashMerged();
  await sweepAfter(WORKTREE_GRACE_MS);
  await untilRemoved();
  expect(daemon.git("branch")).toContain("worktree-fix");

  await daemon.post("/sessions/delete", { sessionIds: [session.id] });

  expect([daemon.git("branch"), daemon.disk.count("spent_worktrees")]).toEqual(["* main", 0]);
});

test("a branch that has become the last to hold a commit outlasts its session", async () => {
  const { daemon, session, git, sweepAfter, untilRemoved } = await squashMerged();
  git("commit", "--allow-empty", "--message=More");
  git("branch", "spare");
  await sweepAfter(WORKTREE_GRACE_MS);
  await untilRemoved();
  daemon.git("branch", "--delete", "--force", "spare");

  await daemon.post("/sessions/delete", { sessionIds: [session.id] });

  expect(daemon.git("branch")).toContain("worktree-fix");
  expect(daemon.disk.count("spent_worktrees")).toBe(0);
});

test.each([
  ["the original alone was edited, the copy goes", false],
  ["the original was edited after its copy was, the copy is kept", true],
])("if %s", async (_, isCopyEdited) => {
  const { daemon, session, cwd } = await squashMerged();
  if (isCopyEdited) writeFileSync(join(cwd, ".env"), "KEY=2");
  writeFileSync(join(daemon.cwd, ".env"), "KEY=3");
  await daemon.post("/sessions/delete", { sessionIds: [session.id] });
  expect(existsSync(cwd)).toBe(isCopyEdited);
});

test.each([
  ["its day is not over", () => {}, WORKTREE_GRACE_MS / 2],
  ["another pull request is open", ({ bind }) => bind(8, "open"), WORKTREE_GRACE_MS],
  [
    "a turn is running",
    async ({ session }) => [await session.resume(), await session.prompt("hold")],
    WORKTREE_GRACE_MS,
  ],
])("it stays, and needs nobody, while %s", async (_, change, laterMs) => {
  const user = await squashMerged();
  await change(user);
  await user.sweepAfter(laterMs);
  // Making another waits for whatever that sweep has begun.
  await user.daemon.createSession({ worktree: {} });
  expect([existsSync(user.cwd), await user.kept()]).toEqual([true, ""]);
});

test.each([
  ["commits that are not pushed", ({ git }) => git("commit", "--allow-empty", "--message=More")],
  ["its copy of .env was edited", ({ cwd }) => writeFileSync(join(cwd, ".env"), "KEY=2")],
  ["another worktree inside", ({ git }) => git("worktree", "add", ".homeward-worktrees/inner")],
])("it is kept and listed for: %s", async (reason, change) => {
  const user = await squashMerged();
  change(user);
  await user.sweepAfter(WORKTREE_GRACE_MS);
  await expect.poll(user.kept).toContain(reason);
  expect(existsSync(user.cwd)).toBe(true);
});

test("a deleted session's worktree is listed until its changes are gone, and then goes", async () => {
  const { daemon, session, cwd, kept, untilRemoved } = await squashMerged();
  writeFileSync(join(cwd, "notes"), "");
  await daemon.post("/sessions/delete", { sessionIds: [session.id] });
  expect(await kept()).toContain(`${cwd} is no longer needed, but was kept: it has changes`);

  rmSync(join(cwd, "notes"));

  await untilRemoved();
  await expect.poll(kept).toBe("");
});
