import { MINUTE_MS } from "@homeward/base";

/** Long enough to span a slow model call in the other program, short enough not to be a nuisance. */
export const QUIET_PERIOD_MS = 2 * MINUTE_MS;

/** What is known of a directory that is not ours, and of the session that works in it. */
export interface CheckoutFacts {
  cwd: string;
  /** Nothing if the session left it on a detached head, or outside git. */
  sessionBranch: string | undefined;
  currentBranch: string | undefined;
  /** The last time that another program wrote to the session. */
  usedElsewhereAt: number | undefined;
  /** A terminal program that has the session open now. */
  terminalPid: number | undefined;
}

/** Why a relayed turn has to wait, in words for the checkout's owner. */
export function holdReason(facts: CheckoutFacts, now: number): string | undefined {
  const { cwd, sessionBranch, currentBranch, terminalPid } = facts;
  if (terminalPid !== undefined) {
    return `The session is open in another program (process ${terminalPid}). Quit that program, and Homeward carries on.`;
  }
  if (sessionBranch !== undefined && currentBranch !== sessionBranch) {
    const place = currentBranch === undefined ? "no branch" : `the branch ${currentBranch}`;
    return `${cwd} is on ${place}, but the session left it on ${sessionBranch}. Switch back, and Homeward carries on.`;
  }
  if (isRecent(facts.usedElsewhereAt, now)) {
    return `Another program used the session lately. Homeward carries on once it has been left alone for ${QUIET_PERIOD_MS / MINUTE_MS} minutes.`;
  }
  return undefined;
}

/** A time far ahead comes from a clock that was wrong, and must not hold a session until then. */
export function isRecent(time: number | undefined, now: number): boolean {
  return time !== undefined && Math.abs(now - time) < QUIET_PERIOD_MS;
}
