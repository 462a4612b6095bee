import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createTestClock } from "@homeward/testkit/clock.fixture.ts";
import { expect, onTestFinished } from "vitest";
import { localDirectories } from "../machine/files.ts";
import { createMachine } from "../machine/local-machine.ts";
import { startDaemon, type TestDaemon } from "./daemon.fixture.ts";
import { createTestGh } from "./gh.fixture.ts";

type TestSession = Awaited<ReturnType<TestDaemon["createSession"]>>;

/** A daemon whose workspace is a real clone of `origin`, with gh in memory. */
export async function daemonInClone({
  origin = "acme/widgets",
  sidecars = false,
  worktree = undefined,
  accounts = {},
} = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "homeward-test-")));
  const [cwd, bare, chats] = ["widgets", "origin.git", "chats"].map((name) => join(root, name));
  const env = { PATH: `${root}:${process.env.PATH}`, HOME: root };
  // The reflog has to be on the daemon's virtual clock.
  let clock = createTestClock();
  const dated = () => ({ ...env, GIT_COMMITTER_DATE: new Date(clock.now()).toISOString() });
  const gitIn = (folder: string, ...args: string[]) =>
    execFileSync("git", args, {
      cwd: folder,
      env: dated(),
      encoding: "utf8",
      stdio: "pipe",
    }).trim();
  const git = (...args: string[]) => gitIn(cwd, ...args);

  mkdirSync(chats);
  gitIn(root, "config", "--global", "user.name", "maintainer");
  gitIn(root, "config", "--global", "user.email", "maintainer@example.com");
  gitIn(root, "config", "--global", `url.${bare}.insteadOf`, `https://github.com/${origin}.git`);
  gitIn(root, "init", "--bare", bare);
  gitIn(root, "init", "--initial-branch=main", cwd);
  git("remote", "add", "origin", `https://github.com/${origin}.git`);
  git("commit", "--allow-empty", "--message=Begin");
  git("push", "origin", "main");

  const local = createMachine({ env, accounts, worktreesFolder: join(root, "worktrees") });
  const github = createTestGh(local.git, origin);
  const machine = { ...local, gh: github.gh };
  const daemon = await startDaemon({
    machine,
    directories: localDirectories,
    workspaces: [{ cwd, trusted: true, worktree, sidecars: sidecars ? chats : undefined }],
    newId: randomUUID,
  });
  clock = daemon.clock;
  onTestFinished(async () => {
    await daemon.stop();
    rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  });

  /** Waits until the agent has this prompt, and returns its turn. */
  async function turnOf(text: string) {
    await expect.poll(daemon.agents.received).toContain(text);
    return daemon.agents.turns.findLast((turn) => turn.text === text);
  }

  /** Until git and gh have been asked what the last turn did. */
  async function untilIdle(session: TestSession) {
    await expect.poll(session.describe).toMatchObject({ pendingTurns: 0 });
    const unfinished = daemon.disk.database.prepare(
      "SELECT turn_ended_at AS at FROM sessions WHERE id = ?",
    );
    await expect.poll(() => unfinished.get(session.id)?.at ?? null).toBeNull();
  }

  async function converse(session: TestSession, text = "Look around.") {
    await session.prompt(text);
    await untilIdle(session);
  }

  const urlsOf = async (id: string) =>
    (await daemon.get(`/session/${id}`)).prs.map(({ url }) => url);
  const rowOf = async (id: string) =>
    (await daemon.snapshot()).bindings.find(({ sessionId }) => sessionId === id);

  return {
    ...daemon,
    machine,
    root,
    cwd,
    bare,
    chats,
    git,
    gitIn,
    github,
    turnOf,
    untilIdle,
    converse,
    urlsOf,
    rowOf,
  };
}
