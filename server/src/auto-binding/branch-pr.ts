import type { Core } from "../core.ts";
import { ghPlaceOf, type Machine } from "../machine/machine.ts";
import type { Session } from "../sessions/session.ts";

/**
 * No other session shares this worktree's branch, so a PR from it is the session's, however it was
 * made. Another fork can have a branch of the same name, and its PR is not.
 */
export async function bindBranchPr(core: Core, machine: Machine, session: Session): Promise<void> {
  const branch = core.sessions.find(session.id)?.branch;
  if (branch === undefined) return;
  const own = (await machine.git.pushRemote(session.cwd, branch))?.hosted;
  if (own === undefined) return;
  const place = ghPlaceOf(machine, session);
  const prs = await machine.gh.openPrsFrom(place, branch);
  const isFromOwn = prs.every((pr) => pr.headRepository === own.repository);
  // A remote keeps working under its old name after the repository is renamed.
  const { repository } = isFromOwn
    ? own
    : await machine.gh.repository(place, own.url).catch(() => own);
  const offers = prs
    .filter((pr) => pr.headRepository === repository)
    .map((pr) => ({ ...pr, source: "worktree" as const }));
  if (offers.length > 0) core.bindings.bind(session.id, offers, { automatic: true });
}
