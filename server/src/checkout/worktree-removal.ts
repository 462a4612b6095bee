import { basename, join } from "node:path";
import { type Clock, describeError, type Log, parsePrUrl } from "@homeward/base";
import type { LimitFunction } from "p-limit";
import { WORKTREE_GRACE_MS, WORKTREE_SWEEP_MS } from "../limits.ts";
import { logFailure } from "../log-failure.ts";
import type { Machine } from "../machine/machine.ts";
import { isSshRemoteOf } from "../machine/remote.ts";
import { Refusal } from "../refusal.ts";
import type { CatalogEntry } from "../store/catalog.ts";
import { isWorking, type Session } from "../store/session.ts";
import type { Store } from "../store/store.ts";
import type { SpentStore, SpentWorktree } from "./spent-store.ts";
import { hasSessions, isWithin, type Workspaces } from "./workspaces.ts";
import type { Worktrees } from "./worktrees.ts";

/** Removes the worktrees that have served their purpose, unless that would lose anything. */
export interface WorktreeRemoval {
  /** For a session that was deleted. Its branch goes too. */
  remove(entry: CatalogEntry): Promise<void>;
  /** Makes a session's worktree again if we removed it, and keeps it from going just now. */
  restore(session: Session): Promise<void>;
  kept(): SpentWorktree[];
  /** Looks at all worktrees from time to time, until the daemon stops. */
  start(): void;
}

interface WorktreeRemovalOptions {
  store: Store;
  spent: SpentStore;
  workspaces: Workspaces;
  worktrees: Worktrees;
  isLive: (sessionId: string) => boolean;
  enqueue: LimitFunction;
  machine: Machine;
  clock: Clock;
  log: Log;
  stopping: AbortSignal;
}

const NOT_PUSHED = "it has commits that are not pushed";

export function createWorktreeRemoval(options: WorktreeRemovalOptions): WorktreeRemoval {
  const { store, spent, workspaces, worktrees, isLive, enqueue, machine, clock, log, stopping } =
    options;
  const { git } = machine;
  const wantedAt = new Map<string, number>();
  const restoring = new Map<string, Promise<void>>();
  const fetchedAt = new Map<string, number>();
  let cancelSweep: (() => void) | undefined;

  function isRecent(time: number | undefined): boolean {
    return time !== undefined && clock.now() - time < WORKTREE_GRACE_MS;
  }

  function isWanted({ sessionId, since }: SpentWorktree): boolean {
    const session = store.sessions.find(sessionId);
    if (session === undefined) return false;
    const isInUse =
      isLive(sessionId) || isWorking(session) || store.terminals.isOpen(session.agentSessionId);
    return isInUse || [since, session.updatedAt, wantedAt.get(sessionId)].some(isRecent);
  }

  function toSpent({ session, bindings }: CatalogEntry): SpentWorktree | undefined {
    const { id: sessionId, workspaceCwd, cwd, worktree } = session;
    const prUrls = bindings.map(({ url }) => url);
    return worktree && { sessionId, workspaceCwd, cwd, worktree, prUrls, since: clock.now() };
  }

  async function sweep(): Promise<void> {
    for (const entry of store.catalog.entries().filter(({ session }) => session.worktree)) {
      const { session, bindings } = entry;
      const isDone =
        bindings.length > 0 &&
        bindings.every(({ state }) => state === "merged" || state === "closed");
      const known = spent.find(session.id);
      const fresh = toSpent(entry);
      if (isDone && fresh && !known) spent.put(fresh);
      if (!isDone && known && !known.removed) spent.remove(session.id);
    }
    for (const { sessionId, removed } of spent.list()) {
      if (stopping.aborted) return;
      if (!removed || !store.sessions.find(sessionId)) await tryToRemove(sessionId);
    }
  }

  async function tryToRemove(sessionId: string): Promise<void> {
    if ((await enqueue(() => removeIfSafe(sessionId))) !== NOT_PUSHED) return;
    await fetchPrHeads(sessionId);
    await enqueue(() => removeIfSafe(sessionId));
  }

  /** After a squash merge, the pull request's own head is all that shows the commits to be safe. */
  async function fetchPrHeads(sessionId: string): Promise<void> {
    const record = spent.find(sessionId);
    if (record === undefined || isRecent(fetchedAt.get(sessionId))) return;
    fetchedAt.set(sessionId, clock.now());
    const remotes = await git.remotes(record.workspaceCwd);
    for (const pr of record.prUrls.flatMap((url) => parsePrUrl(url) ?? [])) {
      const remote =
        remotes.find(({ hosted }) => hosted?.url.toLowerCase().endsWith(`/${pr.repository}`)) ??
        remotes.find(({ hosted }) => isSshRemoteOf(hosted, pr));
      if (remote === undefined) continue;
      await git
        .fetchPr(record.workspaceCwd, remote.name, pr.number)
        .catch((error: unknown) =>
          log.warn({ cause: describeError(error) }, "A pull request's head could not be fetched"),
        );
    }
  }

  /** Returns why it was kept, if it was. */
  async function removeIfSafe(sessionId: string): Promise<string | undefined> {
    const record = spent.find(sessionId);
    if (record === undefined || isWanted(record)) return undefined;
    const keptBecause = await removeUnlessNeeded(record).catch(
      (error: unknown) => `git could not remove it (${describeError(error)})`,
    );
    const now = spent.find(sessionId);
    if (now && now.keptBecause !== keptBecause && !stopping.aborted)
      spent.put({ ...now, keptBecause });
    return keptBecause;
  }

  async function removeUnlessNeeded(record: SpentWorktree): Promise<string | undefined> {
    const { sessionId, workspaceCwd, cwd, worktree } = record;
    const workspace = workspaces.find(workspaceCwd);
    if (workspace && !hasSessions(workspace)) return "its workspace is not trusted";
    let { removed } = record;
    const path = await git.topFolder(cwd);
    // From a folder that is no longer a worktree, git finds the clone around it.
    if (path !== undefined && basename(path) === worktree.slug) {
      const reason = await reasonToKeep(record, path);
      if (reason !== undefined) return reason;
      const branch = (await git.branch(path)) ?? worktree.branch;
      removed = {
        path,
        branch,
        commit: (await git.commitOf(path, `refs/heads/${worktree.branch}`)) ?? "HEAD",
      };
      const force = await mayForce(path);
      if (isWanted(record)) return undefined;
      spent.put({ ...record, removed });
      await git.removeWorktree(workspaceCwd, path, { force }).catch((error: unknown) => {
        spent.put(record);
        throw error;
      });
      log.info({ sessionId, path }, "A worktree was removed");
    }
    if (store.sessions.find(sessionId) !== undefined) return undefined;
    const tip = await git.commitOf(workspaceCwd, `refs/heads/${worktree.branch}`);
    const isAsLeft = tip !== undefined && tip === removed?.commit;
    // Whatever else held its commits when the folder went may have gone since.
    const isLastCopy = isAsLeft && (await git.hasOwnCommits(workspaceCwd, [worktree.branch]));
    if (isLastCopy && !isRecent(fetchedAt.get(sessionId))) return NOT_PUSHED;
    spent.remove(sessionId);
    fetchedAt.delete(sessionId);
    wantedAt.delete(sessionId);
    if (isAsLeft && !isLastCopy) await git.deleteBranch(workspaceCwd, worktree.branch);
    return undefined;
  }

  /** Force would also take a submodule, with whatever commits only it has. */
  async function mayForce(path: string): Promise<boolean> {
    const hasSubmodules = (await machine.files.stamp(join(path, ".gitmodules"))) !== undefined;
    return !hasSubmodules && git.hasOnlySetUpChanges(path);
  }

  async function reasonToKeep(record: SpentWorktree, path: string): Promise<string | undefined> {
    const { sessionId } = record;
    const { branch } = record.worktree;
    if (store.sessions.list().some(({ id, cwd }) => id !== sessionId && isWithin(path, cwd)))
      return "another session works in it";
    if ((await git.worktrees(path)).some((other) => other !== path && isWithin(path, other)))
      return "it has another worktree inside";
    if ((await git.hasChanges(path)) && !(await mayForce(path)))
      return "it has changes that are not committed";
    const edited = await worktrees.editedCopy({ ...record, path });
    if (edited !== undefined) return `its copy of ${edited} was edited`;
    // The agent may have moved to another branch, or to none.
    const branches = [branch, (await git.branch(path)) ?? branch];
    return (await git.hasOwnCommits(path, branches)) ? NOT_PUSHED : undefined;
  }

  async function remake(
    { id: sessionId, workspaceCwd }: Session,
    record: SpentWorktree,
  ): Promise<void> {
    const { removed, worktree } = record;
    if (removed === undefined) return;
    const { path, branch } = removed;
    const isNew = await enqueue(async () => {
      if ((await git.topFolder(path)) === path) return false;
      if (await git.hasBranch(workspaceCwd, branch)) {
        await git.checkOutInWorktree(workspaceCwd, { path, branch });
      } else {
        const commit = (await git.commitOf(workspaceCwd, removed.commit)) ?? "HEAD";
        await git.addWorktree(workspaceCwd, { path, branch, commit });
      }
      return true;
    });
    // An agent can mend a worktree that is not set up, but can do nothing without one.
    await logFailure(log, "A worktree was made again, but could not be set up", async () => {
      if (isNew) await worktrees.setUp({ workspaceCwd, path, worktree });
    });
    spent.remove(sessionId);
  }

  async function restore(session: Session): Promise<void> {
    const { id, cwd } = session;
    wantedAt.set(id, clock.now());
    const record = spent.find(id);
    if (record?.removed === undefined) return;
    const work = restoring.get(id) ?? remake(session, record).finally(() => restoring.delete(id));
    restoring.set(id, work);
    await work.catch((error: unknown) => {
      const message = `This session's worktree, ${cwd}, could not be made again: ${describeError(error)}`;
      throw new Refusal("working_directory_missing", message);
    });
  }

  function schedule(): void {
    cancelSweep = clock.after(WORKTREE_SWEEP_MS, async () => {
      await logFailure(log, "Spent worktrees could not be looked over", sweep);
      if (!stopping.aborted) schedule();
    });
  }

  return {
    async remove(entry) {
      const record = toSpent(entry);
      if (record === undefined) return;
      spent.put({ ...record, removed: spent.find(record.sessionId)?.removed });
      fetchedAt.delete(record.sessionId);
      await tryToRemove(record.sessionId);
    },
    restore,
    kept: () => spent.list().filter((record) => record.keptBecause && !isWanted(record)),
    start() {
      schedule();
      stopping.addEventListener("abort", () => cancelSweep?.());
    },
  };
}
