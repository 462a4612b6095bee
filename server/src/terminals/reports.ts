import type { Clock } from "@homeward/base";
import type { TerminalReportSchema } from "@homeward/openapi";
import type { z } from "zod";
import { findTerminalDialect } from "../agents/dialects/terminal/index.ts";
import type { AgentPool } from "../agents/pool.ts";
import type { Session } from "../store/session.ts";
import type { Terminal } from "../store/terminal-store.ts";
import { type LiveSessions, withdrawPermissions } from "../turns/live-sessions.ts";
import { type CallRecorder, createCallRecorder } from "../turns/record-call.ts";
import { type BindOptions, bindCreatedPr } from "./bind.ts";

export type TerminalReport = z.infer<typeof TerminalReportSchema>;

/** Takes in what hooks say. Either step may be repeated. */
export interface Reports {
  /** Where the conversation is, and whether it is at work. A late report does not undo a newer one. */
  notePresence(report: TerminalReport, how: { isLate: boolean }): void;
  /** Two programs must not hold one conversation, and the user's comes first. This needs no disk. */
  letGo(report: TerminalReport): void;
  /** Resolves once what its call opened or posted is stored. */
  noteCall(report: TerminalReport): Promise<void>;
}

interface ReportsOptions extends BindOptions {
  lives: LiveSessions;
  pool: AgentPool;
  clock: Clock;
}

const STATES: Record<TerminalReport["event"], Terminal["state"]> = {
  opened: "idle",
  typed: "busy",
  working: "busy",
  stopped: "idle",
  closed: "closed",
};

const NEW = { branches: [], releasedOn: undefined, movedFrom: undefined };

function holdersOf(terminal: Terminal | undefined): Terminal["others"] {
  if (terminal === undefined) return [];
  const { state, pid, reportedAt, others } = terminal;
  return state === "closed" || pid === undefined ? others : [...others, { pid, reportedAt }];
}

export function createReports(options: ReportsOptions): Reports {
  const { store, lives, pool, machine, clock } = options;
  const recorders = new Map<string, CallRecorder>();

  /** The turns that a user types are not ours, so a session's calls are all kept under one name. */
  const callsOf = (session: Session): string => `terminal ${session.id}`;

  function notePresence(report: TerminalReport, { isLate }: { isLate: boolean }): void {
    const { conversationId, agent, pid, event } = report;
    const reportedAt = isLate ? Date.parse(report.at) : clock.now();
    const known = store.terminals.find(conversationId);
    // One of two terminals that had the conversation open has closed.
    if (known !== undefined && event === "closed" && (known.pid ?? pid) !== pid) {
      store.writeBehind.commit(() => store.terminals.dropOther(known, pid, reportedAt));
      return;
    }
    // The close of another process says nothing of this one.
    const isComparable = known !== undefined && (known.pid === pid || known.state !== "closed");
    if (isLate && isComparable && reportedAt < known.reportedAt) return;
    const transcriptPath = report.transcriptPath ?? known?.transcriptPath;
    const state = STATES[event];
    const session = store.sessions.findByConversation(conversationId);
    const terminal = {
      ...NEW,
      ...known,
      conversationId,
      agent,
      pid,
      state,
      transcriptPath,
      reportedAt,
      // Codex reopens a thread with no hook, so an offer can be made before its process is known.
      offer: known?.offer && { ...known.offer, pid: known.offer.pid ?? pid },
      others: holdersOf(known).filter((holder) => holder.pid !== pid),
    };
    store.writeBehind.commit(() => {
      store.terminals.put(terminal);
      // The hook of a close can be cut short.
      if (event === "opened" && findTerminalDialect(agent)?.oneAtATime)
        store.terminals.closeOthers(terminal);
      if (session === undefined) return;
      store.catalog.changed(session.id);
      if (event === "typed") store.sessions.notePrompt(session.id);
      // A call that was refused, or cut short, is never reported as ended.
      if (state !== "busy") store.toolCalls.endAll(callsOf(session));
    });
    if (state !== "busy") recorders.delete(conversationId);
    letGo(report);
  }

  function letGo({ conversationId, event }: TerminalReport): void {
    const session = store.sessions.findByConversation(conversationId);
    if (session === undefined || event === "closed") return;
    const live = lives.get(session.id);
    const error = "The session was opened in a terminal during this turn, so the turn was stopped.";
    live?.running?.abandon(
      live.running.turn.relayed
        ? { state: "failed", cause: "no_output", error }
        : { state: "cancelled", error },
    );
    if (live !== undefined) withdrawPermissions(live);
    pool.sleep(session.id);
  }

  async function noteCall(report: TerminalReport): Promise<void> {
    const { call, conversationId, cwd } = report;
    if (call === undefined) return;
    const { id: toolCallId, tool: title, input: rawInput, output, ended } = call;
    const shell = call.shell && { directory: undefined, ...call.shell, output };
    const startedAt = Date.parse(call.startedAt);
    const endedAt = Date.parse(report.at);
    if (ended && shell) await bindCreatedPr(options, report, { shell, startedAt, endedAt });

    const session = store.sessions.findByConversation(conversationId);
    if (session === undefined) return;
    const turn = { sessionId: session.id, id: callsOf(session) };
    const recorder =
      recorders.get(conversationId) ?? createCallRecorder(store, machine.files, { turn, cwd });
    recorders.set(conversationId, recorder);
    const heard = { call: { toolCallId, title, rawInput, rawOutput: output }, shell, startedAt };
    await recorder.record({ ...heard, ended: false }, { moment: "update", at: startedAt });
    if (ended) await recorder.record({ ...heard, ended }, { moment: "update", at: endedAt });
    store.writeBehind.commit(() => {});
  }

  return { notePresence, letGo, noteCall };
}
