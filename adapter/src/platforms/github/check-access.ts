import { type PrAddress, silentLog } from "@homeward/base";
import { z } from "zod";
import { success } from "../../pulls/forge/answer.ts";
import { type AccessCheck, accessCheck } from "../../pulls/forge/forge.ts";
import { type App, appTokens } from "./api/app.ts";
import { defineQuery, queryField } from "./api/graphql.ts";
import { createHttp, type Http, type HttpOptions } from "./api/http.ts";
import { readCanWrite, readViewer } from "./api/users.ts";

export type GitHubAbility =
  "sign-in" | "pull-requests" | "checks" | "actions" | "permissions" | "notifications";

type Check = AccessCheck<GitHubAbility>;

interface AccessOptions extends Pick<HttpOptions, "baseUrl" | "fetch" | "clock"> {
  token: string | App;
  repositories: readonly PrAddress["repository"][];
  readsNotifications: boolean;
}

const PULLS = defineQuery(`query Access($owner: String!, $name: String!) {
  repository(owner: $owner, name: $name) {
    defaultBranchRef { target { oid } }
    pullRequests(first: 1) { totalCount }
  }
}`);

const pullsShape = z.object({
  defaultBranchRef: z.object({ target: z.object({ oid: z.string() }) }).nullish(),
  pullRequests: z.object({ totalCount: z.number() }),
});

/** Only reads. A token's scopes do not tell what it may see, so each kind of request is tried. */
export async function checkGitHubAccess(options: AccessOptions): Promise<Check[]> {
  const waits = new Map<string, number>();
  const settings: Omit<HttpOptions, "token"> = {
    ...options,
    usesReserve: true,
    log: silentLog,
    waits: { until: (scope) => waits.get(scope), hold: (scope, ms) => void waits.set(scope, ms) },
  };
  const { token } = options;
  const http = createHttp({
    ...settings,
    token: typeof token === "string" ? async () => success(token) : appTokens(token, settings),
  });
  const viewer = await readViewer(http);
  if (!viewer.ok) return [accessCheck("sign-in", options.baseUrl, viewer)];

  const login = viewer.value;
  const checks: Check[] = [accessCheck("sign-in", login, viewer)];
  for (const repository of options.repositories) {
    checks.push(...(await checkRepository(http, repository, login)));
  }
  if (options.readsNotifications) {
    checks.push(accessCheck("notifications", login, await http.rest("/notifications?per_page=1")));
  }
  return checks;
}

async function checkRepository(http: Http, name: string, login: string): Promise<Check[]> {
  const [owner, repository] = name.split("/");
  const pulls = await queryField(
    http,
    PULLS,
    { owner, name: repository },
    "repository",
    pullsShape,
  );
  const checks: Check[] = [accessCheck("pull-requests", name, pulls)];
  if (!pulls.ok) return checks;

  const commit = pulls.value.defaultBranchRef?.target.oid;
  if (commit !== undefined) {
    const runs = await http.rest(`/repos/${name}/commits/${commit}/check-runs?per_page=1`);
    checks.push(accessCheck("checks", name, runs));
  }
  return [
    ...checks,
    accessCheck("actions", name, await http.rest(`/repos/${name}/actions/runs?per_page=1`)),
    accessCheck("permissions", name, await readCanWrite(http, name, login)),
  ];
}
