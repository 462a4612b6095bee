import { ownOpenPrs, prsOfBranch } from "../machine/branch-prs.ts";
import { type Machine, placeOf } from "../machine/machine.ts";
import { lookUpStatuses } from "../machine/pr-statuses.ts";
import { findRepositories } from "../machine/repositories.ts";
import { Refusal } from "../refusal.ts";
import type { PrOffer } from "../store/binding.ts";
import type { Session } from "../store/session.ts";
import type { Mention } from "./mentions.ts";
import { planBindings } from "./plan.ts";
import { type CreateCall, findCreatedPr } from "./shell/created-pr.ts";

/**
 * A question to a forge, whose answer may bind a session. It is stored as JSON, so a released form
 * must stay readable. It names its branch, since the directory may be on another by the next try.
 */
export type Lookup =
  | { kind: "mention"; mention: Mention }
  | { kind: "verify"; branch: string | undefined }
  | { kind: "worktree"; branch: string }
  | ({ kind: "create" } & CreateCall);

/** Rejects with a `Refusal` where asking again would not help, and otherwise if the forge gave no answer. */
export async function lookUp(
  machine: Machine,
  session: Session,
  lookup: Lookup,
): Promise<PrOffer[]> {
  switch (lookup.kind) {
    case "mention":
      return offersFor(machine, session, lookup.mention);
    case "verify": {
      const place = placeOf(machine, session);
      const prs = await prsOfBranch(machine, place, lookup.branch);
      return prs.map((pr) => ({ ...pr, source: "review" }));
    }
    case "worktree": {
      // No other session shares this branch, so a PR from it is the session's, however it was made.
      const prs = await ownOpenPrs(machine, placeOf(machine, session), lookup.branch);
      return prs.map((pr) => ({ ...pr, source: "worktree" }));
    }
    case "create": {
      const pr = await findCreatedPr(machine, session, lookup);
      return pr === undefined ? [] : [pr];
    }
  }
}

async function offersFor(machine: Machine, session: Session, mention: Mention): Promise<PrOffer[]> {
  const place = placeOf(machine, session);
  const repositories = await findRepositories(machine, place);
  if (mention.url === undefined && repositories.isProvisional)
    throw new Error(repositories.problem);
  const [pr] = planBindings([mention], repositories).prs;
  if (pr === undefined) {
    const fault = `Pull request ${mention.number} is in none of the repositories of ${session.cwd}.`;
    if (repositories.problem === undefined) throw new Refusal("pr_not_found", fault);
    throw new Error(`${fault} ${repositories.problem}`);
  }
  const { statusOf, problem } = await lookUpStatuses(machine, place, [pr]);
  const { url = statusOf(pr)?.url, source } = pr;
  if (url !== undefined)
    return [{ number: mention.number, url, source, state: statusOf(pr)?.state }];
  if (problem !== undefined) throw new Error(problem);
  throw new Refusal("pr_not_found", `${pr.address.repository} has no #${mention.number}.`);
}
