import { z } from "zod";
import { type Answer, isOutOfReach, success } from "../../pulls/forge/answer.ts";
import type { Writers } from "../../pulls/forge/forge.ts";
import { type Client, listOf } from "./client.ts";

const MAY_PUSH = new Set(["write", "admin", "owner"]);
const NOT_AN_ORGANIZATION = 405;

const loginsShape = listOf(z.object({ login: z.string() }).transform(({ login }) => login));

const teamShape = z
  .object({
    id: z.number(),
    permission: z.string(),
    units_map: z.record(z.string(), z.string()).nullish(),
  })
  .transform(({ id, permission, units_map }) => ({
    id,
    mayPush: permission === "owner" || MAY_PUSH.has(units_map?.["repo.code"] ?? ""),
  }));

/**
 * Gitea tells someone else's permission only to an admin, and leaves teams out of it. But it tells
 * anyone who can be assigned: the writers, and the members of any team that can read pull requests.
 */
export async function readWriters(client: Client, repository: string): Promise<Answer<Writers>> {
  const assignees = await client.get(`/repos/${repository}/assignees`, loginsShape);
  if (!assignees.ok) return assignees;
  const teams = await client.get(`/repos/${repository}/teams`, listOf(teamShape));
  if (teams.ok ? teams.value.every((team) => team.mayPush) : teams.status === NOT_AN_ORGANIZATION) {
    return success({ certain: assignees.value, doubtful: [] });
  }
  if (!teams.ok && !isOutOfReach(teams)) return teams;

  // A team's members are told only to one of them, or to an owner of the organization.
  const [pushers, others] = [new Set<string>(), new Set<string>()];
  let knowsAllOthers = teams.ok;
  for (const { id, mayPush } of teams.ok ? teams.value : []) {
    const members = await client.list(`/teams/${id}/members`, loginsShape);
    if (members.ok) for (const login of members.value) (mayPush ? pushers : others).add(login);
    else if (!isOutOfReach(members)) return members;
    else if (!mayPush) knowsAllOthers = false;
  }
  const isCertain = (login: string): boolean =>
    pushers.has(login) || (knowsAllOthers && !others.has(login));
  return success({
    certain: assignees.value.filter(isCertain),
    doubtful: assignees.value.filter((login) => !isCertain(login)),
  });
}
