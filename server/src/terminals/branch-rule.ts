import { hash } from "node:crypto";
import { join, relative } from "node:path";
import type { Log } from "@homeward/base";
import type { AgentPool } from "../agents/pool.ts";
import type { Machine } from "../machine/machine.ts";
import type { Session } from "../store/session.ts";
import type { Store } from "../store/store.ts";
import type { PrBranch, Terminal } from "../store/terminal-store.ts";
import { firstNamed, type Turn, textOf } from "../store/turn.ts";

/** The checkout has left the branch of a pull request. */
export interface OffBranch extends PrBranch {
  current: string | undefined;
  /** There is no checkout to be on a branch. */
  isMissing: boolean;
  /** The user has said to go on all the same. */
  isReleased: boolean;
}

/** People change branch after they open a pull request, and its events must not be acted on there. */
export interface BranchRule {
  /** With a turn, for the pull request that it is about. Without, nothing if any one is checked out. */
  check(session: Session, terminal: Terminal, turn?: Turn): Promise<OffBranch | undefined>;
  /** Has the session work in a worktree on that branch. Git refuses one that is checked out elsewhere. */
  moveOut(session: Session, terminal: Terminal, to: PrBranch): Promise<void>;
  /** Gives the branch back, since git would not let the user switch to it. */
  moveBack(session: Session, terminal: Terminal): Promise<void>;
}

interface BranchRuleOptions {
  store: Store;
  pool: AgentPool;
  machine: Machine;
  log: Log;
}

export function createBranchRule({ store, pool, machine, log }: BranchRuleOptions): BranchRule {
  const { git } = machine;

  function wantedBranches(session: Session, terminal: Terminal, turn?: Turn): PrBranch[] {
    const bindings = store.bindings.list(session.id);
    const { branch } = session;
    const cwd = terminal.movedFrom ?? session.cwd;
    const named = turn && firstNamed(bindings, textOf(turn));
    return (named ? [named] : bindings)
      .filter(({ state }) => (state ?? "open") === "open")
      .flatMap(
        ({ url }) =>
          terminal.branches.find((one) => one.url === url) ?? (branch ? { url, cwd, branch } : []),
      );
  }

  async function check(
    session: Session,
    terminal: Terminal,
    turn?: Turn,
  ): Promise<OffBranch | undefined> {
    if (session.worktree) return undefined;
    let off: OffBranch | undefined;
    for (const wanted of wantedBranches(session, terminal, turn)) {
      const current = await git.branch(wanted.cwd);
      if (current === wanted.branch) return undefined;
      const isMissing = current === undefined && (await git.topFolder(wanted.cwd)) === undefined;
      off = { ...wanted, current, isMissing, isReleased: terminal.releasedOn === (current ?? "") };
    }
    return off;
  }

  async function moveOut(
    session: Session,
    terminal: Terminal,
    { cwd, branch }: PrBranch,
  ): Promise<void> {
    const top = await git.topFolder(session.cwd);
    if (top === undefined || top !== (await git.topFolder(cwd)))
      throw new Error("the pull request was opened in another checkout");
    const name = `visit-${hash("sha1", `${top} ${branch} ${session.id}`).slice(0, 8)}`;
    const path = join(await git.makeWorktreesFolder(top), name);
    if ((await git.branch(path)) !== branch) await git.checkOutInWorktree(top, { path, branch });
    const inside = join(path, relative(top, session.cwd));
    const place = (await machine.files.stamp(inside)) ? inside : path;
    await pool.sleep(session.id);
    store.transaction(() => {
      store.terminals.update(terminal.conversationId, { movedFrom: session.cwd });
      store.sessions.setCwd(session.id, place);
    });
  }

  async function moveBack(
    session: Session,
    { conversationId, movedFrom }: Terminal,
  ): Promise<void> {
    if (movedFrom === undefined) return;
    await pool.sleep(session.id);
    const path = await git.topFolder(session.cwd);
    if (path !== undefined) {
      // Its commits are on the branch. Only what is not committed would be lost.
      if (await git.hasChanges(path)) log.warn({ path }, "A worktree with changes was kept");
      else await git.removeWorktree(movedFrom, path);
    }
    store.transaction(() => {
      store.terminals.update(conversationId, { movedFrom: undefined });
      store.sessions.setCwd(session.id, movedFrom);
    });
  }

  return { check, moveOut, moveBack };
}

export function describeOffBranch({ cwd, current, branch, isMissing }: OffBranch): string {
  if (isMissing) return `The checkout ${cwd} is missing, and the pull request is on ${branch}.`;
  return `${cwd} is on ${current ?? "a detached head"}, but the pull request is on ${branch}.`;
}

export function branchReason(off: OffBranch, sessionId: string): string {
  if (off.isMissing) return `${describeOffBranch(off)} Events wait until you restore it.`;
  return `${describeOffBranch(off)} Events wait until you switch to it, or run: homeward release ${sessionId}`;
}
