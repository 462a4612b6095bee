import {
  type Clock,
  describeError,
  type Log,
  SECOND_MS,
  sharingRuns,
  within,
} from "@homeward/base";
import { findTerminalDialect, TERMINAL_DIALECTS } from "../agents/dialects/terminal/index.ts";
import type { AgentPool } from "../agents/pool.ts";
import { hasSessions } from "../checkout/workspaces.ts";
import { TERMINAL_CLOSING_MS, TERMINAL_RETENTION_MS } from "../limits.ts";
import { logFailure } from "../log-failure.ts";
import { Refusal } from "../refusal.ts";
import type { Session } from "../store/session.ts";
import type { Terminal } from "../store/terminal-store.ts";
import type { Turn } from "../store/turn.ts";
import type { LiveSession, LiveSessions } from "../turns/live-sessions.ts";
import { GO_ON, type Step, type TerminalHost } from "../turns/queue.ts";
import type { BindOptions } from "./bind.ts";
import { branchReason, createBranchRule } from "./branch-rule.ts";
import { createOffers, LOOK_AGAIN } from "./offers.ts";
import { createReports, type TerminalReport } from "./reports.ts";
import { createWaiters, type HandedOffer } from "./waiters.ts";
import { createTerminalWatch, type Hosted, type TerminalView } from "./watch.ts";

/** An agent writes its transcript a moment after its hook has run. */
const TRANSCRIPT_LAG_MS = SECOND_MS;
/** How long a snapshot waits for the binding of a pull request that was opened while we were down. */
const FORGE_GRACE_MS = 5 * SECOND_MS;
const NOT_TAKEN = "A hook's report could not be taken in";

/** The reports that hooks could not deliver, oldest first. Each is listed until it is crossed off. */
export type MissedReports = () => Promise<{ report: TerminalReport; crossOff(): void }[]>;

/** Sessions whose host is, or was, an agent's own program in the user's terminal. */
export interface Terminals extends TerminalHost {
  report(report: TerminalReport): Promise<{ isSession: boolean }>;
  wait(
    address: { conversationId: string; pid: number },
    hungUp: AbortSignal,
  ): Promise<HandedOffer | undefined>;
  /** Lets events run on the branch that the session's checkout is on now. */
  release(sessionId: string): Promise<void>;
  /** Catches up, and looks at each terminal that an event could be for. */
  refresh(): Promise<void>;
  /** As of the last refresh. */
  viewOf(session: Session): TerminalView | undefined;
  stop(): void;
}

interface TerminalsOptions extends BindOptions {
  missedReports: MissedReports | undefined;
  lives: LiveSessions;
  pool: AgentPool;
  advance(live: LiveSession): void;
  clock: Clock;
  log: Log;
}

export function createTerminals(options: TerminalsOptions): Terminals {
  const { store, workspaces, lives, machine, missedReports, advance, clock, log } = options;
  const waiters = createWaiters(clock);
  const rule = createBranchRule(options);
  const watch = createTerminalWatch({ ...options, waiters, rule, hostedOf });
  const offers = createOffers({ ...options, waiters, watch, rule });
  const reports = createReports(options);
  /** Each process's last report that could not be stored. On a full disk its hook cannot keep it either. */
  const unstored = new Map<string, TerminalReport>();
  const catchUp = sharingRuns(takeMissed);
  let callsTaken: Promise<void> | undefined;

  function hostedOf(session: Session): Hosted | undefined {
    const terminal = store.terminals.find(session.agentSessionId);
    const dialect = terminal && findTerminalDialect(terminal.agent);
    return terminal && dialect && { session, terminal, dialect };
  }

  function nudge(conversationId: string): void {
    const session = store.sessions.findByConversation(conversationId);
    const live = session && lives.get(session.id);
    if (live === undefined) return;
    advance(live);
    clock.after(TRANSCRIPT_LAG_MS, () => advance(live));
  }

  async function report(sent: TerminalReport): Promise<{ isSession: boolean }> {
    if (findTerminalDialect(sent.agent) === undefined) {
      const names = TERMINAL_DIALECTS.map(({ name }) => name).join(", ");
      throw new Refusal("invalid_request", `agent is not valid: it must be one of ${names}.`);
    }
    try {
      // A late report of the conversation that this process is leaving would open it again.
      if (["opened", "closed"].includes(sent.event)) await catchUp();
      reports.notePresence(sent, { isLate: false });
    } catch (error) {
      unstored.set(`${sent.pid} ${sent.conversationId}`, { ...sent, call: undefined });
      reports.letGo(sent);
      throw error;
    } finally {
      nudge(sent.conversationId);
    }
    await reports.noteCall(sent);
    if (sent.event === "opened") await forgetStrays();
    return { isSession: store.sessions.findByConversation(sent.conversationId) !== undefined };
  }

  async function forgetStrays(): Promise<void> {
    for (const terminal of store.terminals.strayBefore(clock.now() - TERMINAL_RETENTION_MS)) {
      if (store.terminals.isOpen(terminal.conversationId)) await watch.checkAlive(terminal);
      else store.terminals.remove(terminal.conversationId);
    }
  }

  async function takeMissed(): Promise<void> {
    const left = (await missedReports?.()) ?? [];
    const kept = [...unstored].map(([key, report]) => ({
      report,
      crossOff: () => unstored.delete(key),
    }));
    const missed = [...left, ...kept].sort(
      (one, other) => Date.parse(one.report.at) - Date.parse(other.report.at),
    );
    for (const { report, crossOff } of missed) {
      reports.notePresence(report, { isLate: true });
      if (report.call === undefined) crossOff();
    }
    const calls = missed.filter(({ report }) => report.call !== undefined);
    if (calls.length === 0 || callsTaken !== undefined) return;
    // These can wait for a forge, and no turn should wait with them.
    callsTaken = logFailure(log, NOT_TAKEN, async () => {
      for (const { report, crossOff } of calls) {
        await reports.noteCall(report);
        crossOff();
      }
    }).then(() => {
      callsTaken = undefined;
    });
  }

  async function refreshOne(terminal: Terminal): Promise<void> {
    const session = store.sessions.findByConversation(terminal.conversationId);
    const hosted = session && hostedOf(session);
    if (hosted === undefined)
      return store.terminals.update(terminal.conversationId, {
        offer: undefined,
        movedFrom: undefined,
      });
    // Closing a session can leave a prompt of ours in its agent's queue, or a worktree on its branch.
    const isUntidy = terminal.offer !== undefined || terminal.movedFrom !== undefined;
    if (isUntidy && !lives.has(hosted.session.id)) advance(lives.open(hosted.session.id));
    const workspace = workspaces.find(hosted.session.workspaceCwd);
    if (workspace && hasSessions(workspace)) await watch.look(hosted);
  }

  async function refresh(): Promise<void> {
    await logFailure(log, NOT_TAKEN, catchUp);
    if (callsTaken !== undefined) await within(clock, FORGE_GRACE_MS, callsTaken);
    const watched = store.terminals.watched();
    watch.forgetAllBut(watched);
    for (const terminal of watched)
      await logFailure(log, "A terminal could not be looked at", () => refreshOne(terminal));
  }

  async function takeStep(stored: Session): Promise<Step | undefined> {
    const before = hostedOf(stored);
    if (before !== undefined) await watch.checkAlive(before.terminal);
    const hosted = hostedOf(stored);
    if (hosted === undefined) return undefined;
    const { session, terminal } = hosted;
    if (terminal.offer !== undefined) return offers.follow(hosted, terminal.offer);
    const isIdle = store.turns.next(session.id) === undefined;
    if (terminal.movedFrom === undefined || !(isIdle || terminal.state !== "closed"))
      return undefined;
    await rule.moveBack(session, terminal);
    return GO_ON;
  }

  async function take(session: Session, turn: Turn): Promise<Step | undefined> {
    const hosted = hostedOf(session);
    if (hosted === undefined) return undefined;
    const { terminal } = hosted;
    const isOpen = terminal.state !== "closed";
    if (!isOpen && Math.abs(clock.now() - terminal.reportedAt) < TERMINAL_CLOSING_MS)
      return LOOK_AGAIN;
    const step = isOpen ? await offers.make(hosted, turn) : await findBranch(hosted, turn);
    const isHeld = step?.next === "wait" && step.reason !== undefined && turn.relayed;
    // The checkout is the person's, so what they type themselves need not wait for it.
    const typed = isHeld ? store.turns.nextTyped(session.id) : undefined;
    if (typed === undefined) return step;
    return isOpen ? offers.make(hosted, typed) : { next: "run", turn: typed };
  }

  /** For a closed terminal. Nothing, once the session is where the turn may run. */
  async function findBranch(
    { session, terminal, dialect }: Hosted,
    turn: Turn,
  ): Promise<Step | undefined> {
    const off = turn.relayed ? await rule.check(session, terminal, turn) : undefined;
    const wanted = off?.isReleased ? undefined : off;
    if (terminal.movedFrom !== undefined) {
      if (wanted && wanted.branch === (await machine.git.branch(session.cwd))) return undefined;
      await rule.moveBack(session, terminal);
      return GO_ON;
    }
    if (wanted === undefined) return undefined;
    const reason = branchReason(wanted, session.id);
    if (!dialect.movesToWorktree) return { next: "wait", reason };
    return rule.moveOut(session, terminal, wanted).then(
      () => GO_ON,
      (error: unknown) => ({
        next: "wait",
        reason: `No worktree could be made (${describeError(error)}). ${reason}`,
      }),
    );
  }

  function isReopened(session: Session, refusal: Refusal): boolean {
    const { wake } = hostedOf(session)?.dialect ?? {};
    if (wake?.by !== "queue" || !wake.heldElsewhere.test(refusal.message)) return false;
    store.terminals.update(session.agentSessionId, {
      state: "idle",
      pid: undefined,
      reportedAt: clock.now(),
    });
    return true;
  }

  async function release(sessionId: string): Promise<void> {
    const session = store.sessions.require(sessionId);
    const hosted = hostedOf(session);
    if (hosted === undefined) {
      const branch = await machine.git.branch(session.cwd);
      if (branch !== session.branch) store.sessions.setCheckout(sessionId, { branch });
    } else {
      const off = await rule.check(session, hosted.terminal, store.turns.next(sessionId));
      if (off) store.terminals.update(session.agentSessionId, { releasedOn: off.current ?? "" });
    }
    nudge(session.agentSessionId);
  }

  return {
    report,
    wait(address, hungUp) {
      const offer = waiters.wait(address, hungUp);
      nudge(address.conversationId);
      return offer;
    },
    release,
    catchUp,
    refresh: sharingRuns(refresh),
    viewOf: watch.viewOf,
    knows: (session) => store.terminals.find(session.agentSessionId) !== undefined,
    takeStep,
    take,
    isReopened,
    stop: waiters.stop,
  };
}
