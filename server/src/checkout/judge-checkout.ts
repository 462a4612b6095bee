import { SECOND_MS } from "@homeward/base";
import type { Core } from "../core.ts";
import { AGENT_LIST_MS } from "../limits.ts";
import type { Agent } from "../ports.ts";
import type { Session } from "../sessions/session.ts";
import { within } from "../within.ts";
import { holdReason } from "./hold.ts";
import { askLastWrite, type Traces } from "./traces.ts";
import type { UseStore } from "./use-store.ts";

/** An agent can still be flushing its transcript when it answers that the turn is over. */
export const FLUSH_MS = SECOND_MS;
/** A file's time and an agent's report of that time can be rounded differently. */
const ROUNDING_MS = 1;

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
  core: Core,
  uses: UseStore,
  { session: stored, traces, agent }: Evidence,
): Promise<string | undefined> {
  // An agent may change branch in its own turn. And of a lost directory, the wake has more to say.
  if (isMidTurn(core, stored) || traces.isDirectoryMissing) return undefined;
  const at = traces.lastWriteAt ?? (agent && (await askBriefly(core, agent, stored)));
  let session = stored;
  if (at !== undefined && isNewWriteOfOthers(uses, session, at)) {
    // A person who carries the session on in a terminal can take it to another branch.
    session = { ...session, branch: (await traces.branchAt(at)) ?? session.branch };
    await noteWrite(core, uses, session, at);
  }
  // With a commit and no branch, the session left a detached head.
  const isPlaceKnown = (session.branch ?? session.head) !== undefined;
  const facts = {
    cwd: session.cwd,
    sessionBranch: session.branch,
    currentBranch: isPlaceKnown ? await traces.currentBranch() : undefined,
    usedElsewhereAt: uses.get(session.id).usedElsewhereAt,
    terminalPid: traces.terminalPid,
  };
  return holdReason(facts, core.clock.now());
}

/** The turn that waits for this answer has not begun, so nothing else would notice a hang. */
function askBriefly(core: Core, agent: Agent, session: Session): Promise<number | undefined> {
  return within(core.clock, AGENT_LIST_MS, askLastWrite(agent, session)).catch(() => undefined);
}

export function isMidTurn(core: Core, { id, pendingTurns }: Session): boolean {
  return pendingTurns > 0 && core.turns.next(id)?.state === "running";
}

export function isNewWriteOfOthers(uses: UseStore, { id }: Session, at: number): boolean {
  const { usedHereAt, usedElsewhereAt } = uses.get(id);
  return at > usedHereAt + FLUSH_MS && Math.abs(at - usedElsewhereAt) > ROUNDING_MS;
}

/** The first look at a folder finds a write in every session, and those share one commit. */
function noteWrite(core: Core, uses: UseStore, session: Session, at: number): Promise<void> {
  return core.groupCommit(() => {
    // A turn of ours may have begun, or come and gone, while we looked.
    const now = core.sessions.find(session.id);
    if (now === undefined || isMidTurn(core, now) || !isNewWriteOfOthers(uses, session, at)) return;
    uses.set(session.id, { usedElsewhereAt: at });
    core.sessions.touch(session.id, Math.min(at, core.clock.now()));
    core.sessions.setCheckout(session.id, session);
  });
}
