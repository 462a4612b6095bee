import { z } from "zod";
import { type AccessCheck, accessCheck, checkLinks } from "../../pulls/forge/forge.ts";
import { type HttpOptions, outsideChannel } from "../../pulls/forge/http.ts";
import { type Client, createClient, listOf } from "./client.ts";
import type { GiteaConfig } from "./config.ts";
import { readWriters } from "./writers.ts";

export type GiteaAbility = "sign-in" | "links" | "pull-requests" | "comments" | "logs" | "writers";

type Check = AccessCheck<GiteaAbility>;

const userShape = z.object({ login: z.string(), html_url: z.url().optional() });
const repositoryShape = z.object({ private: z.boolean(), has_actions: z.boolean().optional() });
const anyList = listOf(z.unknown());

/** Only reads. Each kind of request that a channel makes is tried once. */
export async function checkGiteaAccess(
  config: GiteaConfig,
  repositories: readonly string[],
  options: Omit<HttpOptions, "waits">,
): Promise<Check[]> {
  const client = createClient(config, outsideChannel(options));
  const user = await client.get("/user", userShape);
  if (!user.ok) return [accessCheck("sign-in", client.root, user)];

  const { login, html_url } = user.value;
  const checks: Check[] = [
    accessCheck("sign-in", login, user),
    ...checkLinks(client.root, html_url),
  ];
  for (const name of repositories) checks.push(...(await checkRepository(client, name)));
  return checks;
}

async function checkRepository(client: Client, name: string): Promise<Check[]> {
  async function attempt(ability: GiteaAbility, path: string, shape: z.ZodType): Promise<Check> {
    return accessCheck(ability, name, await client.get(`/repos/${name}${path}`, shape));
  }

  const pulls = await attempt("pull-requests", "/pulls?limit=1", anyList);
  if (pulls.refusal !== undefined) return [pulls];
  const checks = [pulls, await attempt("comments", "/issues/comments?limit=1", anyList)];

  // A public repository's logs can be had from its pages, and need no list of runs.
  const repository = await client.get(`/repos/${name}`, repositoryShape);
  if (repository.ok && repository.value.private && repository.value.has_actions) {
    checks.push(await attempt("logs", "/actions/runs?limit=1", z.object({})));
  }
  return [...checks, { ability: "writers", subject: name, refusal: await doubtOf(client, name) }];
}

async function doubtOf(client: Client, repository: string): Promise<string | undefined> {
  const writers = await readWriters(client, repository);
  if (!writers.ok) return writers.message;
  const { length } = writers.value.doubtful;
  return length === 0 ? undefined : `${length} of its people may be only in a team that cannot.`;
}
