import { hash } from "node:crypto";
import { basename, join, relative, sep } from "node:path";
import { describeError, type Log } from "@homeward/base";
import type { Directories } from "../machine/files.ts";
import type { Machine } from "../machine/machine.ts";
import { isSameRepository } from "../machine/remote.ts";
import { findRepositories } from "../machine/repositories.ts";
import { oneAtATime } from "../promises.ts";
import { Refusal } from "../refusal.ts";
import type { NewSession, Worktree } from "../store/session.ts";
import type { SessionStore } from "../store/session-store.ts";

const SLUG_LENGTH = 8;
const PR_SLUG = /^pr-([1-9]\d{0,8})$/;
const PR_BRANCH = /^worktree-pr-([1-9]\d{0,8})$/;
const WORK_IN_PLACE = "To work in the directory itself, ask for no worktree (--no-worktree).";

interface WorktreeRequest {
  sessionId: string;
  workspaceCwd: string;
  worktree: { slug?: string };
}

type Place = Promise<{ cwd: string; worktree: Worktree }>;

export interface Worktrees {
  /** A new branch in a new folder, from the workspace's last commit or from a PR's. */
  make(request: WorktreeRequest): Place;
  /** Leaves whatever exists nowhere else. */
  remove(session: NewSession): Promise<void>;
}

interface WorktreesOptions {
  sessions: SessionStore;
  machine: Machine;
  directories: Directories;
  log: Log;
}

export function createWorktrees({
  sessions,
  machine,
  directories,
  log,
}: WorktreesOptions): Worktrees {
  const { git } = machine;
  // Git fails when it meets another command's half-made worktree.
  const enqueue = oneAtATime();

  async function make({ sessionId, workspaceCwd, worktree }: WorktreeRequest): Place {
    const top = await git.topFolder(workspaceCwd);
    if (top === undefined) throw new Error(`it is not in a git repository. ${WORK_IN_PLACE}`);
    const slug = worktree.slug ?? sessionId.replace(/\W/g, "").slice(0, SLUG_LENGTH);
    const branch = `worktree-${slug}`;
    if (await git.hasBranch(top, branch)) {
      throw new Error(
        `the branch ${branch} exists. Attach to its session, or choose another name.`,
      );
    }
    // Two clones can have the same name.
    const path = join(
      machine.worktreesFolder,
      `${basename(top)}-${hash("sha1", top).slice(0, 6)}`,
      slug,
    );
    await git.addWorktree(top, { path, branch, commit: await startingCommit(top, slug) });
    // A workspace inside a repository is the same folder of the worktree, if git tracks it.
    const cwd = await directories
      .resolve(join(path, relative(top, workspaceCwd)))
      .catch(() => directories.resolve(path));
    return { cwd, worktree: { slug, branch } };
  }

  async function startingCommit(cwd: string, slug: string): Promise<string> {
    const pr = prOfWorktree({ slug });
    if (pr !== undefined) {
      const { home, own, problem } = await findRepositories(machine, { cwd });
      if (home === undefined && own.length > 0)
        throw new Error(`gh cannot say which of its remotes has #${pr}: ${problem}`);
      const remote = (await git.remotes(cwd)).find(
        ({ hosted }) => hosted && isSameRepository(hosted, home),
      );
      // The fork's own pull request of that number is another one.
      if (home && !remote && !isSameRepository(home, own[0]))
        throw new Error(`no remote has #${pr}. Add one: git remote add upstream ${home.url}`);
      return git.fetchPr(cwd, remote?.name ?? "origin", pr);
    }
    const head = await git.head(cwd);
    if (head === undefined) throw new Error(`it has no commit yet. ${WORK_IN_PLACE}`);
    return head;
  }

  /** Removes a deleted session's worktree and its branch, unless that would lose anything. */
  async function removeWorktree(session: NewSession, branch: string): Promise<void> {
    const path = await git.topFolder(session.cwd);
    if (path === undefined) return;
    const reason = await reasonToKeep(path, branch);
    if (reason !== undefined) {
      log.warn({ path, branch, reason }, "A deleted session's worktree was kept");
      return;
    }
    await git.removeWorktree(session.workspaceCwd, path);
    if (await git.hasBranch(session.workspaceCwd, branch)) {
      await git.deleteBranch(session.workspaceCwd, branch);
    }
  }

  async function reasonToKeep(path: string, branch: string): Promise<string | undefined> {
    if (sessions.list().some(({ cwd }) => (cwd + sep).startsWith(path + sep))) {
      return "another session works in it";
    }
    if (await git.hasChanges(path)) return "it has changes that are not committed";
    // The agent may have moved to another branch, or to none.
    const branches = [branch, (await git.branch(path)) ?? branch];
    return (await git.hasOwnCommits(path, branches))
      ? "it has commits that are not pushed"
      : undefined;
  }

  return {
    make: (request) =>
      enqueue(() => make(request)).catch((error: unknown) => {
        const message = `Cannot make a worktree of ${request.workspaceCwd}: ${describeError(error)}`;
        throw new Refusal("worktree_failed", message);
      }),
    async remove(session: NewSession): Promise<void> {
      const { worktree } = session;
      if (worktree) await enqueue(() => removeWorktree(session, worktree.branch));
    },
  };
}

/** The number of the pull request that a worktree's names say it was made for. */
export function prOfWorktree(names: { slug?: string; branch?: string }): number | undefined {
  const [, digits] = PR_SLUG.exec(names.slug ?? "") ?? PR_BRANCH.exec(names.branch ?? "") ?? [];
  return digits === undefined ? undefined : Number(digits);
}
