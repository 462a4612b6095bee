import { isAbsolute, relative, sep } from "node:path";
import { describeError } from "@homeward/base";
import type { Directories } from "../machine/files.ts";
import { Refusal, type RefusalCode } from "../refusal.ts";
import type { Session } from "../store/session.ts";
import type { SessionStore } from "../store/session-store.ts";
import type { WorkspaceStore } from "./workspace-store.ts";

export interface WorkspaceOptions {
  /** An absolute path. */
  cwd: string;
  trusted: boolean;
  /** Qwen Code's chats folder for this workspace, as a second source of bindings. */
  sidecars?: string | undefined;
  /** What a new worktree is given: paths from `cwd`, and then a command. */
  worktree?: { copy: readonly string[]; setup?: readonly string[] | undefined } | undefined;
}

export interface Workspace extends WorkspaceOptions {
  primary: boolean;
  /** It is in the config file, as opposed to registered through the API. */
  configured: boolean;
  /** Why its directory could not be read at the last check. */
  unreadable?: string | undefined;
}

interface PlaceRequest {
  cwd?: string | undefined;
  trust?: boolean | undefined;
}

type Place = Pick<Session, "workspaceCwd" | "cwd">;

export interface Workspaces {
  /** The primary first, each under its canonical path. */
  list(): Workspace[];
  find(cwd: string): Workspace | undefined;
  /** The innermost that holds this folder. */
  around(cwd: string): Workspace | undefined;
  /** Looks at every workspace's directory again. */
  check(): Promise<void>;
  register(path: string): Promise<Workspace>;
  /** Refuses one that is in the config file, or has sessions. */
  remove(path: string, sessions: SessionStore): Promise<Workspace>;
  /** Where a session that asks for `path` would work. Refuses a directory that may have none. */
  locate(path: string | undefined): Promise<{ workspace: Workspace; cwd: string }>;
  /** As `locate`, or with `trust` as if `register` had been called. It changes nothing. */
  consider(request: PlaceRequest): Promise<Place>;
  /** Comes before an agent or git is run in a session's directory. Refuses for now, or for good. */
  checkDirectory(session: Session): Promise<void>;
  /** Whether `path` leads to the directory whose canonical path is `cwd`. */
  isSame(cwd: string, path: string): Promise<boolean>;
}

/** The primary is where the user started the daemon, so it has sessions even if it is untrusted. */
export function hasSessions(workspace: Workspace): boolean {
  return workspace.trusted || workspace.primary;
}

export function untrusted(workspace: Workspace): Refusal {
  const message = `The workspace ${workspace.cwd} is not trusted. Set trusted: true for it in the config file.`;
  return new Refusal("untrusted_workspace", message);
}

export function createWorkspaces(
  configured: readonly WorkspaceOptions[],
  store: WorkspaceStore,
  directories: Directories,
  restoreWorktree: (session: Session) => Promise<void>,
  homeFolder: string | undefined,
): Workspaces {
  const known: Workspace[] = configured.map((options, index) => ({
    ...options,
    primary: index === 0,
    configured: true,
  }));
  for (const cwd of store.list()) remember(cwd);

  function remember(cwd: string): Workspace {
    const workspace = { cwd, trusted: true, primary: known.length === 0, configured: false };
    known.push(workspace);
    return workspace;
  }

  /** Of two entries for one directory the first counts, so the config file has the last word. */
  function find(cwd: string): Workspace | undefined {
    return known.find((workspace) => workspace.cwd === cwd);
  }

  function list(): Workspace[] {
    return known.filter((workspace) => find(workspace.cwd) === workspace);
  }

  function around(cwd: string): Workspace | undefined {
    return list()
      .filter((workspace) => isWithin(workspace.cwd, cwd))
      .sort((one, other) => other.cwd.length - one.cwd.length)[0];
  }

  async function checkOne(workspace: Workspace): Promise<void> {
    try {
      workspace.cwd = await directories.resolve(workspace.cwd);
      workspace.unreadable = undefined;
    } catch (error) {
      workspace.unreadable = describeError(error);
    }
  }

  async function resolve(typed: string, code: RefusalCode): Promise<string> {
    const path = typed.replace(/^~(?=$|\/)/, (tilde) => homeFolder ?? tilde);
    if (!isAbsolute(path)) {
      throw new Refusal(code, `cwd must be an absolute path, and ${JSON.stringify(path)} is not.`);
    }
    return directories.resolve(path).catch((error: unknown) => {
      throw new Refusal(code, `cwd is not a directory that can be read: ${describeError(error)}.`);
    });
  }

  async function consider({ cwd: path, trust }: PlaceRequest): Promise<Place> {
    if (!trust || path === undefined) {
      const { workspace, cwd } = await locate(path);
      return { workspaceCwd: workspace.cwd, cwd };
    }
    const cwd = await resolve(path, "invalid_request");
    const existing = find(cwd);
    if (existing !== undefined && !hasSessions(existing)) throw untrusted(existing);
    return { workspaceCwd: cwd, cwd };
  }

  async function register(path: string): Promise<Workspace> {
    const cwd = await resolve(path, "invalid_request");
    const existing = find(cwd);
    if (existing !== undefined) return existing;
    store.add(cwd);
    return remember(cwd);
  }

  async function remove(path: string, sessions: SessionStore): Promise<Workspace> {
    // Its directory may be long gone.
    const cwd = await directories.resolve(path).catch(() => path);
    const workspace = find(cwd);
    if (workspace === undefined) {
      const message = `${cwd} is no workspace. To list them, run: homeward workspaces`;
      throw new Refusal("workspace_not_found", message);
    }
    if (workspace.configured) {
      const message = `${cwd} is in the config file. Take it out there, and restart.`;
      throw new Refusal("workspace_in_use", message);
    }
    const ids = sessions.list().flatMap(({ id, workspaceCwd }) => (workspaceCwd === cwd ? id : []));
    if (ids.length > 0) {
      const message = `${cwd} has sessions. Delete them first: homeward sessions rm ${ids.join(" ")}`;
      throw new Refusal("workspace_in_use", message);
    }
    store.remove(cwd);
    known.splice(0, known.length, ...known.filter((other) => other.cwd !== cwd));
    if (known[0]) known[0].primary = true;
    return workspace;
  }

  async function locate(path: string | undefined): Promise<{ workspace: Workspace; cwd: string }> {
    const asked = path ?? known[0]?.cwd;
    if (asked === undefined) {
      const message = `There is no workspace yet. ${HOW_TO_ADD}`;
      throw new Refusal("workspace_mismatch", message);
    }
    const code = find(asked) === undefined ? "workspace_mismatch" : "workspace_runtime_unavailable";
    const cwd = await resolve(asked, code);
    const workspace = around(cwd);
    if (workspace === undefined) {
      throw new Refusal("workspace_mismatch", `${cwd} is in no workspace. ${HOW_TO_ADD}`);
    }
    if (!hasSessions(workspace)) throw untrusted(workspace);
    return { workspace, cwd };
  }

  async function isSame(cwd: string, path: string): Promise<boolean> {
    return cwd === (await directories.resolve(path).catch(() => undefined));
  }

  async function check(): Promise<void> {
    await Promise.all(known.map(checkOne));
  }

  async function checkDirectory(session: Session): Promise<void> {
    await check();
    const workspace = find(session.workspaceCwd);
    // A workspace that cannot be read may be a link to the one that seems to be missing.
    const suspects = workspace === undefined ? list() : [workspace];
    const unreadable = suspects.find((suspect) => suspect.unreadable !== undefined);
    if (unreadable !== undefined && (unreadable === workspace || unreadable.configured)) {
      const message = `The workspace ${unreadable.cwd} cannot be read (${unreadable.unreadable}). Restore it.`;
      throw new Refusal("workspace_runtime_unavailable", message);
    }
    if (workspace === undefined) {
      const message = `This session's workspace, ${session.workspaceCwd}, is no longer in the config file. Add it again, or archive the session.`;
      throw new Refusal("workspace_not_found", message);
    }
    if (!hasSessions(workspace)) throw untrusted(workspace);
    if (session.cwd === workspace.cwd) return;
    if (session.worktree !== undefined) await restoreWorktree(session);
    await directories.resolve(session.cwd).catch((error: NodeJS.ErrnoException) => {
      if (session.worktree !== undefined && error.code === "ENOENT") {
        const message =
          `This session's worktree, ${session.cwd}, was removed or moved. Put it back, or start a new session. ` +
          "If it moved with the home folder, the daemon's log says why git could not repair it.";
        throw new Refusal("worktree_marker_missing", message);
      }
      const message = `This session's directory cannot be read (${error.message}). Restore it.`;
      throw new Refusal("working_directory_missing", message);
    });
  }

  return { list, find, around, check, consider, register, remove, locate, checkDirectory, isSame };
}

const HOW_TO_ADD = "Add one under workspaces in the config file, or with POST /workspaces.";

export function isWithin(directory: string, path: string): boolean {
  const way = relative(directory, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}
