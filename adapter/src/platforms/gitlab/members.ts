import { z } from "zod";
import { type Answer, failure, success } from "../../pulls/forge/answer.ts";
import type { Writers } from "../../pulls/forge/forge.ts";
import { type Client, projectRoute } from "./client.ts";

const DEVELOPER = 30;

const memberShape = z.object({ username: z.string(), access_level: z.int(), state: z.string() });

/** `members/all` has those of the groups above the project too. `search` only narrows the list. */
export async function readWriters(
  client: Client,
  repository: string,
  search?: string,
): Promise<Answer<Writers>> {
  const query = search === undefined ? "" : `?query=${encodeURIComponent(search)}`;
  const route = `${projectRoute(client.projectPath(repository))}/members/all${query}`;
  const members = await client.list(route, memberShape);
  if (!members.ok) return members;
  if (!members.value.isWhole)
    return failure("failed", `${repository} has too many members to list.`);
  const certain = members.value.items
    .filter(({ access_level, state }) => access_level >= DEVELOPER && state === "active")
    .map(({ username }) => username);
  return success({ certain, doubtful: [] });
}

/** The search also finds longer names, and anyone's display name. */
export async function readCanWrite(
  client: Client,
  repository: string,
  login: string,
): Promise<Answer<boolean>> {
  const found = await readWriters(client, repository, login);
  if (!found.ok) return found;
  return success(found.value.certain.some((name) => name.toLowerCase() === login.toLowerCase()));
}
