import { hash } from "node:crypto";
import { basename, join, relative } from "node:path";
import { describeError } from "@homeward/base";
import { inTurn } from "../automation/in-turn.ts";
import { worktreeMention } from "../backfill/mentions.ts";
import { findRepositories } from "../backfill/repositories.ts";
import type { Core } from "../core.ts";
import { isSameRepository } from "../git/remote.ts";
import type { SessionHooks, WorktreeRequest } from "../hooks.ts";
import type { Machine } from "../machine/machine.ts";
import { Refusal } from "../refusal.ts";
import type { NewSession } from "../sessions/session.ts";
import { removeWorktree } from "./remove-worktree.ts";

const SLUG_LENGTH = 8;
const WORK_IN_PLACE = "To work in the directory itself, ask for no worktree (--no-worktree).";

type Place = ReturnType<SessionHooks["makeDirectory"]>;

interface Worktrees {
  /** A new branch in a new folder, from the workspace's last commit or from a PR's. */
  make(request: WorktreeRequest): Place;
  /** Leaves whatever exists nowhere else. */
  remove(session: NewSession): Promise<void>;
}

export function createWorktrees(core: Core, machine: Machine): Worktrees {
  const { git } = machine;
  // Git fails when it meets another command's half-made worktree.
  const enqueue = inTurn();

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
    const cwd = await core.directories
      .resolve(join(path, relative(top, workspaceCwd)))
      .catch(() => core.directories.resolve(path));
    return { cwd, worktree: { slug, branch } };
  }

  async function startingCommit(cwd: string, slug: string): Promise<string> {
    const pr = worktreeMention({ slug });
    if (pr !== undefined) {
      const { home } = await findRepositories(machine, { cwd });
      const remote = (await git.remotes(cwd)).find(
        ({ hosted }) => hosted && isSameRepository(hosted, home),
      );
      return git.fetchPr(cwd, remote?.name ?? "origin", pr.number);
    }
    const head = await git.head(cwd);
    if (head === undefined) throw new Error(`it has no commit yet. ${WORK_IN_PLACE}`);
    return head;
  }

  return {
    make: (request) =>
      enqueue(() => make(request)).catch((error: unknown) => {
        const message = `Cannot make a worktree of ${request.workspaceCwd}: ${describeError(error)}`;
        throw new Refusal("worktree_failed", message);
      }),
    async remove(session: NewSession): Promise<void> {
      const { worktree } = session;
      if (worktree) await enqueue(() => removeWorktree(core, git, session, worktree.branch));
    },
  };
}
