import { sep } from "node:path";
import type { Core } from "../core.ts";
import type { Git } from "../git/git.ts";
import type { NewSession } from "../sessions/session.ts";

/** Removes a deleted session's worktree and its branch, unless that would lose anything. */
export async function removeWorktree(
  core: Core,
  git: Git,
  session: NewSession,
  branch: string,
): Promise<void> {
  const path = await git.topFolder(session.cwd);
  if (path === undefined) return;
  const reason = await reasonToKeep(core, git, path, branch);
  if (reason !== undefined) {
    core.log.warn({ path, branch, reason }, "A deleted session's worktree was kept");
    return;
  }
  await git.removeWorktree(session.workspaceCwd, path);
  if (await git.hasBranch(session.workspaceCwd, branch)) {
    await git.deleteBranch(session.workspaceCwd, branch);
  }
}

async function reasonToKeep(
  core: Core,
  git: Git,
  path: string,
  branch: string,
): Promise<string | undefined> {
  if (core.sessions.list().some(({ cwd }) => (cwd + sep).startsWith(path + sep))) {
    return "another session works in it";
  }
  if (await git.hasChanges(path)) return "it has changes that are not committed";
  // The agent may have moved to another branch, or to none.
  const branches = [branch, (await git.branch(path)) ?? branch];
  return (await git.hasOwnCommits(path, branches))
    ? "it has commits that are not pushed"
    : undefined;
}
