import { describeError } from "@homeward/base";
import type { BackfillResultSchema } from "@homeward/openapi";
import type { z } from "zod";
import type { Core } from "../core.ts";
import { lookUpStatuses, type StatusLookup } from "../gh/look-up-statuses.ts";
import type { Machine } from "../machine/machine.ts";
import type { Session } from "../sessions/session.ts";
import type { Workspace } from "../workspaces/workspaces.ts";
import { findMentions } from "./find-mentions.ts";
import { fitIntoList, type PlannedPr, planBindings } from "./plan.ts";
import { findRepositories } from "./repositories.ts";

type Counts = z.infer<typeof BackfillResultSchema>["workspaces"][number];
type Tally = Pick<Counts, "bound" | "written" | "alreadyBound" | "overLimit">;

/** Binds the PRs that stored sessions reviewed or were made for. A second run changes nothing. */
export async function backfill(core: Core, machine: Machine): Promise<Counts[]> {
  await core.workspaces.check();
  await core.hooks.beforeSnapshot();
  const results: Counts[] = [];
  for (const workspace of core.workspaces.list().filter(({ trusted }) => trusted)) {
    const counts = noCounts(workspace.cwd);
    await backfillWorkspace(core, machine, workspace, counts).catch((error: unknown) => {
      counts.error = `It could not be scanned: ${describeError(error)}`;
    });
    results.push(counts);
  }
  return results;
}

async function backfillWorkspace(
  core: Core,
  machine: Machine,
  workspace: Workspace,
  counts: Counts,
): Promise<void> {
  if (workspace.unreadable !== undefined) throw new Error(workspace.unreadable);
  const place = { cwd: workspace.cwd };
  const repositories = await findRepositories(machine, place);
  const plans = (await findMentions(core, machine, workspace)).map(({ mentions, session }) => ({
    ...planBindings(mentions, repositories),
    session,
  }));
  const addresses = plans.flatMap(({ prs }) => prs.map(({ address }) => address));
  const statuses = await lookUpStatuses(machine, place, addresses);
  counts.scanned = plans.length;
  counts.ghError = repositories.ghProblem ?? statuses.problem;
  counts.ghAvailable = counts.ghError === undefined;

  for (const { prs, unresolved, session } of plans) {
    counts.unresolved += unresolved;
    if (prs.length === 0) continue;
    try {
      const tally = core.database.transaction(() => bindPlanned(core, session(), prs, statuses));
      for (const name of Object.keys(tally) as (keyof Tally)[]) counts[name] += tally[name];
    } catch (error) {
      counts.writeErrors += 1;
      core.log.error({ cause: describeError(error) }, "A session's bindings were not backfilled");
    }
  }
}

function bindPlanned(
  core: Core,
  session: Session | undefined,
  prs: readonly PlannedPr[],
  { statusOf }: StatusLookup,
): Tally {
  if (session === undefined) return { bound: 0, written: 0, alreadyBound: 0, overLimit: 0 };
  const before = core.bindings.list(session.id);
  const fitting = fitIntoList(prs, before);
  const offers = fitting.map(({ address, url, source }) => ({
    number: address.number,
    url,
    source,
    state: statusOf(address)?.state,
    // As old as its session, so that importing history wakes nobody.
    boundAt: session.createdAt,
  }));
  const change = core.bindings.bind(session.id, offers, { automatic: true });
  return {
    bound: change.added,
    written: Number(JSON.stringify(core.bindings.list(session.id)) !== JSON.stringify(before)),
    alreadyBound: change.alreadyBound,
    overLimit: change.overLimit + prs.length - fitting.length,
  };
}

function noCounts(workspaceCwd: string): Counts {
  return {
    workspaceCwd,
    scanned: 0,
    bound: 0,
    written: 0,
    alreadyBound: 0,
    overLimit: 0,
    unresolved: 0,
    writeErrors: 0,
    ghAvailable: false,
    platform: "github",
  };
}
