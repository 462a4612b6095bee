import { type Clock, SECOND_MS, within } from "@homeward/base";
import type { Agent } from "../agents/agent.ts";
import { AGENT_LIST_MS } from "../limits.ts";
import type { Session } from "../store/session.ts";
import type { Store } from "../store/store.ts";
import { holdReason } from "./hold.ts";
import { askLastWrite, type Traces } from "./traces.ts";
import type { UseStore } from "./use-store.ts";

/** An agent writes on after its turn, as when it gives the conversation a title, and as it closes. */
export const CLOSING_MS = 10 * SECOND_MS;
/** A write can be dated a moment after the end of the agent that made it. */
const FLUSH_MS = SECOND_MS;
/** A file's time and an agent's report of that time can be rounded differently. */
const ROUNDING_MS = 1;

interface Records {
  store: Store;
  uses: UseStore;
  clock: Clock;
}

export interface Evidence {
  session: Session;
  traces: Traces;
  /** The session's agent, if one is up anyway. */
  agent?: Agent | undefined;
}

/**
 * Records what another program has done to the session, and returns the reason to hold it, if any.
 */
export async function judgeCheckout(
  records: Records,
  { session: stored, traces, agent }: Evidence,
): Promise<string | undefined> {
  const { store, uses, clock } = records;
  // An agent may change branch in its own turn. And of a lost directory, the wake has more to say.
  if (isMidTurn(store, stored) || traces.isDirectoryMissing) return undefined;
  // A terminal with hooks says itself when it has the session, and has its own rule for branches.
  const terminal = store.terminals.find(stored.agentSessionId);
  if (terminal !== undefined && terminal.state !== "closed") return undefined;
  const reportedUntil = terminal === undefined ? 0 : terminal.reportedAt + CLOSING_MS;
  const at = traces.lastWriteAt ?? (agent && (await askBriefly(clock, agent, stored)));
  let session = stored;
  if (at !== undefined && at > reportedUntil && isNewWriteOfOthers(uses, session, at)) {
    // A person who carries the session on in a terminal can take it to another branch.
    session = { ...session, branch: (await traces.branchAt(at)) ?? session.branch };
    await noteWrite(records, session, at);
  }
  // With a commit and no branch, the session left a detached head.
  const isJudged = terminal === undefined && (session.branch ?? session.head) !== undefined;
  const facts = {
    cwd: session.cwd,
    sessionBranch: isJudged ? session.branch : undefined,
    currentBranch: isJudged ? await traces.currentBranch() : undefined,
    usedElsewhereAt: uses.get(session.id).usedElsewhereAt,
    terminalPid: traces.terminalPid,
  };
  return holdReason(facts, clock.now());
}

/** The turn that waits for this answer has not begun, so nothing else would notice a hang. */
function askBriefly(clock: Clock, agent: Agent, session: Session): Promise<number | undefined> {
  return within(clock, AGENT_LIST_MS, askLastWrite(agent, session)).catch(() => undefined);
}

export function isMidTurn(store: Store, { id, pendingTurns, turnEndedAt }: Session): boolean {
  if (turnEndedAt !== undefined) return true;
  return pendingTurns > 0 && store.turns.next(id)?.state === "running";
}

export function isNewWriteOfOthers(uses: UseStore, { id }: Session, at: number): boolean {
  const { usedHereAt, usedElsewhereAt } = uses.get(id);
  return at > usedHereAt + FLUSH_MS && Math.abs(at - usedElsewhereAt) > ROUNDING_MS;
}

/** The first look at a folder finds a write in every session, and those share one commit. */
function noteWrite({ store, uses, clock }: Records, session: Session, at: number): Promise<void> {
  return store.groupCommit(() => {
    // A turn of ours may have begun, or come and gone, while we looked.
    const now = store.sessions.find(session.id);
    if (now === undefined || isMidTurn(store, now) || !isNewWriteOfOthers(uses, session, at))
      return;
    uses.set(session.id, { usedElsewhereAt: at });
    store.sessions.touch(session.id, Math.min(at, clock.now()));
    store.sessions.setCheckout(session.id, session);
  });
}
