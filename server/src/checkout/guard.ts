import { type Clock, type Log, sharingRuns } from "@homeward/base";
import type { Agent } from "../agents/agent.ts";
import type { AgentPool } from "../agents/pool.ts";
import { logFailure } from "../log-failure.ts";
import type { Machine } from "../machine/machine.ts";
import type { CatalogEntry } from "../store/catalog.ts";
import type { Session } from "../store/session.ts";
import type { Store } from "../store/store.ts";
import { isRecent } from "./hold.ts";
import {
  CLOSING_MS,
  type Evidence,
  isMidTurn,
  isNewWriteOfOthers,
  judgeCheckout,
} from "./judge.ts";
import { inspectDirectory } from "./traces.ts";
import type { UseStore } from "./use-store.ts";
import { hasSessions, type Workspaces } from "./workspaces.ts";

/** No person changes branch this soon after a turn, so the usual look is spared a call of git. */
const AT_ONCE_MS = 250;

/**
 * Outside a worktree of ours, the directory and the conversation are a person's, and they come
 * first.
 */
export interface CheckoutGuard {
  /** Why a relayed turn may not run now. No agent is woken meanwhile. */
  holdReason(session: Session): Promise<string | undefined>;
  /** The reason as last seen. It is asked of every session in a list, so it does no I/O. */
  heldFor(sessionId: string): string | undefined;
  /** Whether another program has written to the conversation that the session's agent holds. */
  takenOver(session: Session): Promise<boolean>;
  /** Looks again at the sessions that an event could be for, without starting any agent. */
  refresh(): Promise<void>;
  /** The agent is up and has not touched the conversation. Asking it can reveal a reason to hold. */
  beforeRestore(session: Session, agent: Agent): Promise<void>;
  noteOwnUse(session: Session): void;
  /** For a write whose branch the caller has settled itself. */
  noteUseElsewhere(session: Session, at: number): void;
  noteBranch(session: Session): Promise<void>;
  turnEnded(session: Session): Promise<void>;
  /** If that is soon after its last use, all that was written until now is ours, and nothing later. */
  agentClosed(session: Session): void;
  /** What a turn wrote before a crash is ours, and so is what its agent, left behind, writes as it ends. */
  recover(): void;
  forget(sessionId: string): void;
}

interface CheckoutGuardOptions {
  store: Store;
  uses: UseStore;
  workspaces: Workspaces;
  pool: AgentPool;
  machine: Machine;
  clock: Clock;
  log: Log;
}

export function createCheckoutGuard(options: CheckoutGuardOptions): CheckoutGuard {
  const { store, uses, workspaces, pool, machine, clock, log } = options;
  const holds = new Map<string, string>();
  /** Sessions that our agent is restoring. Setting a mode or a model can write to the conversation. */
  const restoring = new Set<string>();

  function claimUntil(session: Session, usedHereAt: number): void {
    restoring.delete(session.id);
    if (!session.worktree) uses.set(session.id, { usedHereAt });
  }

  /** The time to close is stored ahead, since a look or a crash can come before the agent is gone. */
  function noteOwnUse(session: Session, at = clock.now()): void {
    claimUntil(session, at + CLOSING_MS);
  }

  function setHold(sessionId: string, reason: string | undefined): void {
    if (reason === holds.get(sessionId)) return;
    if (reason === undefined) holds.delete(sessionId);
    else holds.set(sessionId, reason);
    store.catalog.changed(sessionId);
  }

  async function judge(evidence: Evidence): Promise<string | undefined> {
    if (restoring.has(evidence.session.id)) return holds.get(evidence.session.id);
    const reason = await judgeCheckout({ store, uses, clock }, evidence);
    setHold(evidence.session.id, reason);
    return reason;
  }

  async function inspect(session: Session, agent?: Agent): Promise<string | undefined> {
    if (session.worktree) return undefined;
    const directory = await inspectDirectory(workspaces, machine, session);
    return judge({ session, traces: await directory.tracesOf(session), agent });
  }

  /** The agent that is awake already, unless its turn has only just ended. */
  async function idleAgent(session: Session): Promise<Agent | undefined> {
    const isFresh = clock.now() <= uses.get(session.id).usedHereAt;
    if (session.worktree || isFresh) return undefined;
    return pool.find(session.id)?.catch(() => undefined);
  }

  async function takenOver(session: Session): Promise<boolean> {
    const agent = await idleAgent(session);
    if (agent !== undefined) await inspect(session, agent);
    const { usedHereAt, usedElsewhereAt } = uses.get(session.id);
    return usedElsewhereAt > usedHereAt;
  }

  function isWatched({ session, bindings }: CatalogEntry): boolean {
    const workspace = workspaces.find(session.workspaceCwd);
    // Git reads a repository's own config, so it is not run in one that may have no sessions.
    if (session.worktree || session.archived || !workspace || !hasSessions(workspace)) return false;
    return holds.has(session.id) || bindings.some(({ state }) => (state ?? "open") === "open");
  }

  async function refresh(): Promise<void> {
    const sessions = store.catalog
      .entries()
      .filter(isWatched)
      .map(({ session }) => session);
    const groups = Map.groupBy(sessions, ({ cwd }) => cwd)
      .values()
      .flatMap((inDirectory) => Map.groupBy(inDirectory, ({ agent }) => agent).values());
    await logFailure(log, "A checkout could not be looked at", () =>
      Promise.all(groups.map(refreshTogether)),
    );
  }

  /** Every snapshot waits for this, so the many sessions that show no sign of a person are passed over. */
  async function refreshTogether(sessions: Session[]): Promise<void> {
    const directory = await inspectDirectory(workspaces, machine, sessions[0] as Session);
    const isOnBranch = sessions.some(({ branch }) => branch !== undefined);
    const currentBranch = isOnBranch ? await directory.currentBranch() : undefined;
    const now = clock.now();
    const inDoubt = sessions.filter(
      (session) =>
        currentBranch === undefined ||
        session.branch !== currentBranch ||
        holds.has(session.id) ||
        directory.hasTranscript(session) ||
        isRecent(uses.get(session.id).usedElsewhereAt, now),
    );
    await Promise.all(
      inDoubt.map(async (session) => judge({ session, traces: await directory.tracesOf(session) })),
    );
  }

  async function turnEnded(session: Session): Promise<void> {
    const { git } = machine;
    const { id, cwd, turnEndedAt = clock.now() } = session;
    // After a crash or a failed write, a person may have moved on or used the session since.
    const [branch, head, switches] = await Promise.all([
      git.branch(cwd),
      git.head(cwd),
      clock.now() > turnEndedAt + AT_ONCE_MS ? git.switches(cwd) : [],
    ]);
    const left = switches.findLast(({ at }) => at > turnEndedAt);
    store.transaction(() => {
      store.sessions.setCheckout(id, left ? { branch: left.from } : { branch, head });
      noteOwnUse(session, turnEndedAt);
    });
    setHold(session.id, undefined);
  }

  return {
    holdReason: async (session) => inspect(session, await idleAgent(session)),
    heldFor: (sessionId) => holds.get(sessionId),
    takenOver,
    refresh: sharingRuns(refresh),
    async beforeRestore(session: Session, agent: Agent): Promise<void> {
      restoring.delete(session.id);
      if ((await inspect(session, agent)) === undefined) restoring.add(session.id);
    },
    noteOwnUse,
    noteUseElsewhere(session: Session, at: number): void {
      if (isNewWriteOfOthers(uses, session, at)) uses.set(session.id, { usedElsewhereAt: at });
    },
    async noteBranch({ id, cwd }: Session): Promise<void> {
      const branch = await machine.git.branch(cwd);
      if (branch !== undefined) store.sessions.setCheckout(id, { branch });
    },
    turnEnded,
    agentClosed(session: Session): void {
      restoring.delete(session.id);
      const now = clock.now();
      if (now < uses.get(session.id).usedHereAt + CLOSING_MS) claimUntil(session, now);
    },
    recover(): void {
      const pending = store.turns.sessionsWithPending().map(store.sessions.require);
      for (const session of pending)
        if (isMidTurn(store, session) && session.turnEndedAt === undefined) noteOwnUse(session);
    },
    forget(sessionId: string): void {
      holds.delete(sessionId);
      uses.forget(sessionId);
    },
  };
}
