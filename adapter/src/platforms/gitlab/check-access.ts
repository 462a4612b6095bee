import { z } from "zod";
import { type AccessCheck, accessCheck, checkLinks } from "../../pulls/forge/forge.ts";
import { type HttpOptions, outsideChannel } from "../../pulls/forge/http.ts";
import { askOne } from "./batches.ts";
import { type Client, createClient, projectRoute } from "./client.ts";
import { type GitLabConfig, repliesInPublic } from "./config.ts";

export type GitLabAbility = "sign-in" | "links" | "write" | "merge-requests" | "jobs" | "members";

type Check = AccessCheck<GitLabAbility>;

const anyList = z.array(z.unknown());

/** Only reads, and reads no to-do. Each kind of request that watching makes is tried once. */
export async function checkGitLabAccess(
  config: GitLabConfig,
  projects: readonly string[],
  options: Omit<HttpOptions, "waits">,
): Promise<Check[]> {
  const client = createClient(config, outsideChannel(options));
  const user = await client.user();
  if (!user.ok) return [accessCheck("sign-in", client.root, user)];

  const { username, web_url } = user.value;
  const checks: Check[] = [accessCheck("sign-in", username, user)];
  if (repliesInPublic(config) || config.rerunFailed !== "never") {
    checks.push(...(await checkScope(client, username)));
  }
  if (!config.deliverToBoundSessions) return checks;
  checks.push(...checkLinks(client.root, web_url));
  for (const project of projects) checks.push(...(await checkProject(client, project)));
  return checks;
}

/** An OAuth token cannot be asked for its scopes, and then nothing is said of them. */
async function checkScope(client: Client, subject: string): Promise<Check[]> {
  const shape = z.object({ scopes: z.array(z.string()) });
  const token = await client.get("/personal_access_tokens/self", shape);
  if (!token.ok) return [];
  const { scopes } = token.value;
  const refusal = scopes.includes("api") ? undefined : `Its scopes are: ${scopes.join(", ")}.`;
  return [{ ability: "write", subject, refusal }];
}

async function checkProject(client: Client, path: string): Promise<Check[]> {
  const route = projectRoute(path);
  const project = await client.get(route, z.object({ path_with_namespace: z.string() }));
  const listed = project.ok
    ? await askOne(
        client,
        {
          name: "Access",
          fragments: "",
          shape: z.object({ mergeRequests: z.object({}) }).nullable(),
        },
        `project(fullPath: ${JSON.stringify(project.value.path_with_namespace)}) {
          mergeRequests(first: 1) { nodes { iid } } }`,
      )
    : project;
  if (!listed.ok) return [accessCheck("merge-requests", path, listed)];
  return [
    accessCheck("merge-requests", path, listed),
    accessCheck("jobs", path, await client.get(`${route}/jobs?per_page=1`, anyList)),
    accessCheck("members", path, await client.get(`${route}/members/all?per_page=1`, anyList)),
  ];
}
