import { join, sep } from "node:path";
import type { Log } from "@homeward/base";
import { logFailure } from "../log-failure.ts";
import type { Directories } from "../machine/files.ts";
import type { Machine } from "../machine/machine.ts";
import type { Session } from "../store/session.ts";
import type { SessionStore } from "../store/session-store.ts";
import { hasSessions, type Workspaces } from "./workspaces.ts";

interface MovedHomeOptions {
  sessions: SessionStore;
  workspaces: Workspaces;
  machine: Machine;
  directories: Directories;
  log: Log;
}

/** Worktrees move with the home folder. This tells their sessions, and git, where they are now. */
export async function findMovedWorktrees(options: MovedHomeOptions): Promise<void> {
  const { sessions, workspaces, machine, directories, log } = options;
  const find = (path: string): Promise<string | undefined> =>
    directories.resolve(path).catch(() => undefined);

  async function follow(session: Session, folder: string): Promise<void> {
    const workspace = workspaces.find(session.workspaceCwd);
    const place = placeUnder(folder, session);
    if (place === undefined || workspace === undefined || !hasSessions(workspace)) return;
    // If the old one is still there, the home folder was copied, and the worktree is the original's.
    if ((await find(session.cwd)) !== undefined) return;
    const cwd = await find(place.cwd);
    if (cwd === undefined) return;
    // Git first, since a repair can be repeated after a crash.
    await machine.git.repairWorktree(workspace.cwd, place.top);
    sessions.setCwd(session.id, cwd);
    log.info({ sessionId: session.id, from: session.cwd, to: cwd }, "A worktree has moved");
  }

  const folder = await find(machine.worktreesFolder);
  if (folder === undefined) return;
  for (const session of sessions.worktreesOutside(folder + sep)) {
    await logFailure(log, `The moved worktree ${session.cwd} could not be repaired`, () =>
      follow(session, folder),
    );
  }
}

/** A session works in `WORKTREES/REPOSITORY-HASH/SLUG`, or in a folder inside that. */
function placeUnder(folder: string, session: Session): { top: string; cwd: string } | undefined {
  const names = session.cwd.split(sep);
  const at = names.findLastIndex(
    (name, index) => /-[0-9a-f]{6}$/.test(name) && names[index + 1] === session.worktree?.slug,
  );
  if (at === -1) return undefined;
  return { top: join(folder, ...names.slice(at, at + 2)), cwd: join(folder, ...names.slice(at)) };
}
