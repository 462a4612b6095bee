import { giteaRoot, gitlabRoot, isGitea, webHost } from "@homeward/adapter";
import type { ForgeAccounts } from "@homeward/server";
import type { Config } from "./load-config.ts";

/** The channels say which forge a remote is on, and can ask it without `tea` or `glab`. */
export function forgeAccounts({ channels }: Pick<Config, "channels">): ForgeAccounts {
  const all = Object.values(channels);
  return {
    gitHubHosts: all.flatMap((one) => (one.type === "github" ? webHost(one.baseUrl) : [])),
    gitea: all.filter(isGitea).map(({ baseUrl, token }) => ({ url: giteaRoot(baseUrl), token })),
    gitlab: all.flatMap((one) =>
      one.type === "gitlab" ? { url: gitlabRoot(one.baseUrl), token: one.token } : [],
    ),
  };
}
