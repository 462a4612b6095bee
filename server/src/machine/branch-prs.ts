import type { Forge, ForgePr, Place } from "./forges/forge.ts";
import { forgeOf, forgeOfBranch } from "./forges/forges.ts";
import type { Machine } from "./machine.ts";

/** Another fork can have a branch of the same name, and its PRs are left out. */
export async function ownOpenPrs(
  machine: Machine,
  place: Place,
  branch: string,
): Promise<ForgePr[]> {
  const own = (await machine.git.pushRemote(place.cwd, branch))?.hosted;
  if (own === undefined) return [];
  const forge = await forgeOf(machine, place, own);
  const prs = await forge.openPrsFrom(place, branch);
  const isFromOwn = prs.every((pr) => pr.headRepository === own.repository);
  // A remote keeps working under its old name after the repository is renamed.
  const { repository } = isFromOwn ? own : await forge.repository(place, own.url);
  return prs.filter((pr) => pr.headRepository === repository);
}

/**
 * The PR that a forge attributes to `branch`. It says so only of the branch that is checked out, so
 * once the directory has moved on, the branch's open PRs stand in for that.
 */
export async function prsOfBranch(
  machine: Machine,
  place: Place,
  branch: string | undefined,
  forge?: Forge,
): Promise<ForgePr[]> {
  if (branch !== (await machine.git.branch(place.cwd))) {
    return branch === undefined ? [] : ownOpenPrs(machine, place, branch);
  }
  const pr = await (forge ?? (await forgeOfBranch(machine, place))).currentPr?.(place);
  return pr === undefined ? [] : [pr];
}
