import { SECOND_MS } from "@homeward/base";
import { wakeAgent } from "../agents/wake-agent.ts";
import { sharingRuns } from "../automation/in-turn.ts";
import type { CatalogEntry } from "../catalog/catalog.ts";
import type { Core } from "../core.ts";
import { logFailure } from "../log-failure.ts";
import type { Machine } from "../machine/machine.ts";
import type { Agent } from "../ports.ts";
import type { Session } from "../sessions/session.ts";
import { hasSessions } from "../workspaces/workspaces.ts";
import { isRecent } from "./hold.ts";
import {
  type Evidence,
  FLUSH_MS,
  isMidTurn,
  isNewWriteOfOthers,
  judgeCheckout,
} from "./judge-checkout.ts";
import { lookAround } from "./traces.ts";
import { createUseStore } from "./use-store.ts";

/** An agent that closes this soon after its turn is taken to have written whatever came between. */
const CLOSING_MS = 10 * SECOND_MS;

/**
 * Outside a worktree of ours, the directory and the conversation are a person's, and they come
 * first.
 */
export interface CheckoutGuard {
  holdReason(session: Session): Promise<string | undefined>;
  heldFor(sessionId: string): string | undefined;
  takenOver(session: Session): Promise<boolean>;
  /** Looks again at the sessions that an event could be for, without starting any agent. */
  refresh(): Promise<void>;
  beforeRestore(session: Session, agent: Agent): Promise<void>;
  noteOwnUse(session: Session): void;
  /** For a write whose branch the caller has settled itself. */
  noteUseElsewhere(session: Session, at: number): void;
  noteBranch(session: Session): Promise<void>;
  turnEnded(session: Session): Promise<void>;
  agentClosed(session: Session): void;
  /** What was written during a turn that a crash cut short is ours. */
  recover(): void;
  forget(sessionId: string): void;
}

export function createCheckoutGuard(core: Core, machine: Machine): CheckoutGuard {
  const uses = createUseStore(core.database);
  const holds = new Map<string, string>();

  function noteOwnUse(session: Session): void {
    if (!session.worktree) uses.set(session.id, { usedHereAt: core.clock.now() });
  }

  async function judge(evidence: Evidence): Promise<string | undefined> {
    const reason = await judgeCheckout(core, uses, evidence);
    if (reason === undefined) holds.delete(evidence.session.id);
    else holds.set(evidence.session.id, reason);
    return reason;
  }

  async function inspect(session: Session, agent?: Agent): Promise<string | undefined> {
    if (session.worktree) return undefined;
    const directory = await lookAround(core, machine, session);
    return judge({ session, traces: await directory.tracesOf(session), agent });
  }

  /** The agent that is awake already, unless its turn has only just ended. */
  async function idleAgent(session: Session): Promise<Agent | undefined> {
    const isFresh = core.clock.now() <= uses.get(session.id).usedHereAt + FLUSH_MS;
    if (session.worktree || isFresh || !core.pool.has(session.id)) return undefined;
    return wakeAgent(core, session).catch(() => undefined);
  }

  async function takenOver(session: Session): Promise<boolean> {
    const agent = await idleAgent(session);
    if (agent !== undefined) await inspect(session, agent);
    const { usedHereAt, usedElsewhereAt } = uses.get(session.id);
    return usedElsewhereAt > usedHereAt;
  }

  function isWatched({ session, bindings, held }: CatalogEntry): boolean {
    const workspace = core.workspaces.find(session.workspaceCwd);
    // Git reads a repository's own config, so it is not run in one that may have no sessions.
    if (session.worktree || session.archived || !workspace || !hasSessions(workspace)) return false;
    return held !== undefined || bindings.some(({ state }) => (state ?? "open") === "open");
  }

  async function refresh(): Promise<void> {
    const sessions = core.catalog
      .entries(core)
      .filter(isWatched)
      .map(({ session }) => session);
    const groups = Map.groupBy(sessions, ({ cwd }) => cwd)
      .values()
      .flatMap((inDirectory) => Map.groupBy(inDirectory, ({ agent }) => agent).values());
    await logFailure(core.log, "A checkout could not be looked at", () =>
      Promise.all(groups.map(refreshTogether)),
    );
  }

  /** Every snapshot waits for this, so the many sessions that show no sign of a person are passed over. */
  async function refreshTogether(sessions: Session[]): Promise<void> {
    const directory = await lookAround(core, machine, sessions[0] as Session);
    const isOnBranch = sessions.some(({ branch }) => branch !== undefined);
    const currentBranch = isOnBranch ? await directory.currentBranch() : undefined;
    const now = core.clock.now();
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
    const [branch, head] = await Promise.all([git.branch(session.cwd), git.head(session.cwd)]);
    core.database.transaction(() => {
      core.sessions.setCheckout(session.id, { branch, head });
      noteOwnUse(session);
    });
    holds.delete(session.id);
  }

  return {
    holdReason: async (session) => inspect(session, await idleAgent(session)),
    heldFor: (sessionId) => holds.get(sessionId),
    takenOver,
    refresh: sharingRuns(refresh),
    beforeRestore: async (session, agent) => void (await inspect(session, agent)),
    noteOwnUse,
    noteUseElsewhere(session: Session, at: number): void {
      if (isNewWriteOfOthers(uses, session, at)) uses.set(session.id, { usedElsewhereAt: at });
    },
    async noteBranch({ id, cwd }: Session): Promise<void> {
      const branch = await machine.git.branch(cwd);
      if (branch !== undefined) core.sessions.setCheckout(id, { branch });
    },
    turnEnded,
    agentClosed(session: Session): void {
      if (core.clock.now() < uses.get(session.id).usedHereAt + CLOSING_MS) noteOwnUse(session);
    },
    recover(): void {
      const pending = core.turns.sessionsWithPending().map(core.sessions.require);
      pending.filter((session) => isMidTurn(core, session)).forEach(noteOwnUse);
    },
    forget(sessionId: string): void {
      holds.delete(sessionId);
      uses.forget(sessionId);
    },
  };
}
