import { isDeepStrictEqual } from "node:util";
import { type Clock, SECOND_MS } from "@homeward/base";
import type { TerminalSchema } from "@homeward/openapi";
import type { z } from "zod";
import type { Entry, TerminalDialect } from "../agents/dialects/terminal/terminal-dialect.ts";
import { TERMINAL_QUIET_MS } from "../limits.ts";
import type { Machine } from "../machine/machine.ts";
import type { Session } from "../store/session.ts";
import type { Store } from "../store/store.ts";
import type { Terminal } from "../store/terminal-store.ts";
import { type BranchRule, branchReason } from "./branch-rule.ts";
import { endsAtRest } from "./progress.ts";
import type { Waiters } from "./waiters.ts";

/** `ps` rounds to seconds, and counts from a boot time that is itself rounded. */
const START_SLACK_MS = 5 * SECOND_MS;
const TAIL_BYTES = 256 * 1024;

/** A session, with the terminal that has it or had it. */
export interface Hosted {
  session: Session;
  terminal: Terminal;
  dialect: TerminalDialect;
}

/** What lists show of a terminal. */
export interface TerminalView {
  shown: z.infer<typeof TerminalSchema>;
  /** Why events wait for a person. */
  held: string | undefined;
}

/** Finds out what no hook has said: a kill, the end of a turn, a change of branch. */
export interface TerminalWatch {
  /** Stores it as closed if its process is gone, unless another still has the conversation open. */
  checkAlive(terminal: Terminal): Promise<void>;
  isRunning(pid: number, since: number): Promise<boolean>;
  /** Neither a hook nor its transcript has shown anything for a long while. */
  isSilent(terminal: Terminal): Promise<boolean>;
  isBusy(hosted: Hosted): Promise<boolean>;
  /** The user stopped its last turn. */
  wasInterrupted(hosted: Hosted): Promise<boolean>;
  /** A negative `fromByte` counts from the end. */
  readEntries(hosted: Hosted, fromByte: number): Promise<Entry[]>;
  /** Brings the view up to date, and the session's branch and commit. */
  look(hosted: Hosted): Promise<void>;
  /** What was found of a terminal that is no longer looked at would stand for good. */
  forgetAllBut(watched: readonly Terminal[]): void;
  viewOf(session: Session): TerminalView | undefined;
}

interface WatchOptions {
  store: Store;
  waiters: Waiters;
  rule: BranchRule;
  machine: Machine;
  clock: Clock;
  hostedOf(session: Session): Hosted | undefined;
}

export function createTerminalWatch(options: WatchOptions): TerminalWatch {
  const { store, waiters, rule, machine, clock, hostedOf } = options;
  const { files, git } = machine;
  const findings = new Map<
    string,
    { state: Terminal["state"]; isAtRest: boolean; offBranch: string | undefined }
  >();

  async function isRunning(pid: number, since: number): Promise<boolean> {
    const startedAt = await machine.processStartedAt(pid);
    return startedAt !== undefined && startedAt <= since + START_SLACK_MS;
  }

  async function checkAlive(terminal: Terminal): Promise<void> {
    await closeIfGone(terminal);
    for (;;) {
      const closed = store.terminals.find(terminal.conversationId);
      const other = closed?.others.at(-1);
      if (closed?.state !== "closed" || other === undefined) return;
      const isAlive = await isRunning(other.pid, other.reportedAt);
      if (!isDeepStrictEqual(store.terminals.find(terminal.conversationId), closed)) continue;
      const left = { ...closed, others: closed.others.slice(0, -1) };
      store.terminals.put(isAlive ? { ...left, state: "idle", pid: other.pid } : left);
    }
  }

  async function closeIfGone(terminal: Terminal): Promise<void> {
    const { conversationId, state, pid, reportedAt } = terminal;
    if (state === "closed" || waiters.has(terminal)) return;
    const isAlive =
      pid === undefined
        ? terminal.offer !== undefined || clock.now() < reportedAt + TERMINAL_QUIET_MS
        : await isRunning(pid, reportedAt);
    if (isAlive || store.terminals.find(conversationId)?.reportedAt !== reportedAt) return;
    store.terminals.update(conversationId, { state: "closed", reportedAt: clock.now() });
  }

  async function readEntries({ terminal, dialect }: Hosted, fromByte: number): Promise<Entry[]> {
    const { conversationId, transcriptPath: path } = terminal;
    const stamp = path === undefined ? undefined : await files.stamp(path);
    if (path === undefined || stamp === undefined) return [];
    // A transcript that has shrunk was written anew.
    const start = fromByte < 0 ? stamp.sizeBytes + fromByte : fromByte;
    const place = {
      conversationId,
      path,
      fromByte: start < 0 || start > stamp.sizeBytes ? 0 : start,
    };
    return Array.fromAsync(dialect.readTranscript(files, place));
  }

  async function writtenAt({ transcriptPath }: Terminal): Promise<number> {
    const stamp = transcriptPath === undefined ? undefined : await files.stamp(transcriptPath);
    return stamp?.modifiedAt ?? 0;
  }

  async function isSilent(terminal: Terminal): Promise<boolean> {
    return (
      clock.now() > Math.max(await writtenAt(terminal), terminal.reportedAt) + TERMINAL_QUIET_MS
    );
  }

  async function isBusy(hosted: Hosted): Promise<boolean> {
    const { terminal } = hosted;
    if (terminal.state !== "busy" || (await isSilent(terminal))) return false;
    if ((await writtenAt(terminal)) < terminal.reportedAt) return true;
    return !endsAtRest(await readEntries(hosted, -TAIL_BYTES));
  }

  async function wasInterrupted(hosted: Hosted): Promise<boolean> {
    const entries = await readEntries(hosted, -TAIL_BYTES);
    return entries.findLast(({ kind }) => kind !== "queued")?.kind === "interrupted";
  }

  async function look(stale: Hosted): Promise<void> {
    await checkAlive(stale.terminal);
    const hosted = hostedOf(stale.session) ?? stale;
    const { session, terminal, dialect } = hosted;
    const isOpen = terminal.state !== "closed";
    const isAtRest = terminal.state === "busy" && !(await isBusy(hosted));
    const off = await rule.check(session, terminal);
    const waits = off !== undefined && !off.isReleased && (isOpen || !dialect.movesToWorktree);
    const found = {
      state: terminal.state,
      isAtRest,
      offBranch: waits ? branchReason(off, session.id) : undefined,
    };
    if (isOpen && off === undefined) await noteCheckout(session);
    if (isDeepStrictEqual(found, findings.get(terminal.conversationId))) return;
    findings.set(terminal.conversationId, found);
    store.catalog.changed(session.id);
  }

  function forgetAllBut(watched: readonly Terminal[]): void {
    const kept = new Set(watched.map(({ conversationId }) => conversationId));
    for (const conversationId of findings.keys().filter((id) => !kept.has(id))) {
      findings.delete(conversationId);
      const session = store.sessions.findByConversation(conversationId);
      if (session !== undefined) store.catalog.changed(session.id);
    }
  }

  /** So that a push from this terminal is not reported back to it. */
  async function noteCheckout(session: Session): Promise<void> {
    const [branch, head] = await Promise.all([git.branch(session.cwd), git.head(session.cwd)]);
    if (branch !== session.branch || head !== session.head)
      store.sessions.setCheckout(session.id, { branch, head });
  }

  function viewOf(session: Session): TerminalView | undefined {
    const hosted = hostedOf(session);
    if (hosted === undefined) return undefined;
    const { title: program, wake } = hosted.dialect;
    const { state, pid } = hosted.terminal;
    const { isAtRest, offBranch } = findings.get(session.agentSessionId) ?? {};
    const isOpen = state !== "closed";
    return {
      shown: {
        program,
        state: state === "busy" && isAtRest ? "idle" : state,
        pid: isOpen ? pid : undefined,
        wakesInPlace: wake !== undefined,
        offBranch: offBranch === undefined ? undefined : true,
      },
      held:
        isOpen && wake === undefined ? cannotWake(hosted, "cannot be woken in place") : offBranch,
    };
  }

  return {
    checkAlive,
    isRunning,
    isSilent,
    isBusy,
    wasInterrupted,
    readEntries,
    look,
    forgetAllBut,
    viewOf,
  };
}

export function cannotWake({ dialect }: Hosted, why: string): string {
  return `The session is open in ${dialect.title}, which ${why}. Events wait until you quit it.`;
}
