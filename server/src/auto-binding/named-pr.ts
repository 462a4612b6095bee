import { basename } from "node:path";
import {
  type Mention,
  reviewMention,
  verifiesBranchPr,
  worktreeMention,
} from "../backfill/mentions.ts";
import { planBindings } from "../backfill/plan.ts";
import { findRepositories } from "../backfill/repositories.ts";
import type { PrOffer } from "../bindings/binding.ts";
import type { Core } from "../core.ts";
import { lookUpStatuses } from "../gh/look-up-statuses.ts";
import { ghPlaceOf, type Machine } from "../machine/machine.ts";
import type { Session } from "../sessions/session.ts";

/**
 * The user asked for this review just now, so it undoes an earlier unbind, as a bind by hand does.
 */
export async function bindTypedReview(
  core: Core,
  machine: Machine,
  session: Session,
  typed: string,
): Promise<void> {
  const mention = reviewMention(typed);
  if (mention !== undefined) {
    core.bindings.bind(session.id, [await resolve(machine, session, mention)]);
  } else if (verifiesBranchPr(typed)) {
    const pr = await machine.gh.currentPr(ghPlaceOf(machine, session));
    if (pr !== undefined) core.bindings.bind(session.id, [{ ...pr, source: "review" }]);
  }
}

export async function bindWorktreePr(
  core: Core,
  machine: Machine,
  session: Session,
): Promise<void> {
  const mention = placeMention(session);
  if (mention === undefined) return;
  core.bindings.bind(session.id, [await resolve(machine, session, mention)], { automatic: true });
}

/** The worktree may be one of ours, or one that the user or another tool made. */
export function placeMention({ worktree, cwd, branch }: Session): Mention | undefined {
  return worktreeMention(worktree ?? { slug: basename(cwd), branch });
}

async function resolve(machine: Machine, session: Session, mention: Mention): Promise<PrOffer> {
  const place = ghPlaceOf(machine, session);
  const [pr] = planBindings([mention], await findRepositories(machine, place)).prs;
  if (pr === undefined) {
    const fault = mention.url ? "is in none of the repositories of" : "has no hosted remote in";
    throw new Error(`Pull request ${mention.number} ${fault} ${session.cwd}.`);
  }
  const status = (await lookUpStatuses(machine, place, [pr.address])).statusOf(pr.address);
  return { number: mention.number, url: pr.url, source: pr.source, state: status?.state };
}
