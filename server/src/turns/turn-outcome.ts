import type { Metered } from "../agents/agent.ts";
import { MAX_PUSHED_COMMITS, MAX_TITLE_CHARACTERS, PUSHED_WAIT_MS } from "../limits.ts";
import type { Git } from "../machine/git.ts";
import type { Session } from "../store/session.ts";
import type { Pushed, Turn, Usage } from "../store/turn.ts";

/** An agent reports what its conversation has cost so far. `lastSpent` is what it said the last time. */
export function usageOf(metered: Metered, lastSpent: number | undefined): Usage {
  const { tokens, spent, spentBefore = lastSpent } = metered;
  if (spent === undefined) return { tokens };
  const amount = Number((spent.amount - (spentBefore ?? Number.NaN)).toFixed(6));
  return { tokens, spent: spent.amount, cost: amount > 0 ? { ...spent, amount } : undefined };
}

/** Only a channel's sender asks, so a typed turn costs no run of git. */
function isAskedAbout({ relayed, state }: Turn): boolean {
  return relayed && state === "completed";
}

export async function findPushed(
  git: Git,
  { cwd }: Session,
  turn: Turn,
): Promise<Pushed | undefined> {
  const { startedAt: from, endedAt: to } = turn;
  if (!isAskedAbout(turn) || from === undefined || to === undefined) return undefined;
  const commits = await git.pushed(cwd, { from, to });
  return (
    commits && {
      count: commits.length,
      commits: commits.slice(0, MAX_PUSHED_COMMITS).map(({ sha, subject }) => ({
        sha,
        subject: subject.slice(0, MAX_TITLE_CHARACTERS).toWellFormed(),
      })),
    }
  );
}

/** Its end is stored, and git is about to be asked. A session that closes first never asks. */
export function isPushedPending(turn: Turn, session: Session | undefined, now: number): boolean {
  const isRecent = Math.abs(now - (turn.endedAt ?? 0)) < PUSHED_WAIT_MS;
  return isAskedAbout(turn) && !turn.pushed && isRecent && session?.turnEndedAt !== undefined;
}
