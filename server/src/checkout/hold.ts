import { MINUTE_MS } from "@homeward/base";

/**
 * Long enough to span a slow model call in the other program, short enough not to be a nuisance.
 */
export const QUIET_PERIOD_MS = 2 * MINUTE_MS;

/** What is known of a directory that is not ours, and of the session that works in it. */
interface CheckoutFacts {
  cwd: string;
  /** Either is nothing for a detached head. */
  sessionBranch: string | undefined;
  currentBranch: string | undefined;
  /** The last time that another program wrote to the session. */
  usedElsewhereAt: number;
  /** A terminal program that has the session open now. */
  terminalPid: number | undefined;
}

/** Why a relayed turn has to wait, in words for the checkout's owner. */
export function holdReason(facts: CheckoutFacts, now: number): string | undefined {
  const { cwd, sessionBranch, currentBranch, terminalPid } = facts;
  if (terminalPid !== undefined) {
    return `The session is open in another program (process ${terminalPid}). Events wait until you quit it.`;
  }
  if (currentBranch !== sessionBranch) {
    const [is, was] = [currentBranch, sessionBranch].map((name) => name ?? "a detached head");
    return `${cwd} is on ${is}, but the session belongs on ${was}. Events wait until you switch to it.`;
  }
  if (isRecent(facts.usedElsewhereAt, now)) {
    return `Another program used the session lately. Events wait until it has been quiet for ${QUIET_PERIOD_MS / MINUTE_MS} minutes.`;
  }
  return undefined;
}

/** A time far ahead comes from a clock that was wrong, and must not hold a session until then. */
export function isRecent(usedAt: number, now: number): boolean {
  return Math.abs(now - usedAt) < QUIET_PERIOD_MS;
}
