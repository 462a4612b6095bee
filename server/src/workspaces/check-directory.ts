import type { Core } from "../core.ts";
import { Refusal } from "../refusal.ts";
import type { Session } from "../sessions/session.ts";
import { hasSessions, untrusted } from "./workspaces.ts";

/** Comes before an agent or git is run in a session's directory. Refuses for now, or for good. */
export async function checkDirectory(core: Core, session: Session): Promise<void> {
  await core.workspaces.check();
  const workspace = core.workspaces.find(session.workspaceCwd);
  // A workspace that cannot be read may be a link to the one that seems to be missing.
  const suspects = workspace === undefined ? core.workspaces.list() : [workspace];
  const unreadable = suspects.find((suspect) => suspect.unreadable !== undefined);
  if (unreadable !== undefined && (unreadable === workspace || unreadable.configured)) {
    const message = `The workspace ${unreadable.cwd} cannot be read (${unreadable.unreadable}). Restore it.`;
    throw new Refusal("workspace_runtime_unavailable", message);
  }
  if (workspace === undefined) {
    const message = `This session's workspace, ${session.workspaceCwd}, is no longer in the config file. Add it again.`;
    throw new Refusal("workspace_not_found", message);
  }
  if (!hasSessions(workspace)) throw untrusted(workspace);
  if (session.cwd === workspace.cwd) return;
  await core.directories.resolve(session.cwd).catch((error: NodeJS.ErrnoException) => {
    if (session.worktree !== undefined && error.code === "ENOENT") {
      const message = `This session's worktree, ${session.cwd}, was removed. Start a new session.`;
      throw new Refusal("worktree_marker_missing", message);
    }
    const message = `This session's directory cannot be read (${error.message}). Restore it.`;
    throw new Refusal("working_directory_missing", message);
  });
}
