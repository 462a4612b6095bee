import { giteaRoot, isGitea, webHost } from "@homeward/adapter";
import type { ForgeAccounts } from "@homeward/server";
import type { Config } from "./load-config.ts";

/** The channels say which forge a remote is on, and can ask a Gitea without `tea`. */
export function forgeAccounts({ channels }: Pick<Config, "channels">): ForgeAccounts {
  const all = Object.values(channels);
  return {
    gitHubHosts: all.flatMap((one) => (one.type === "github" ? webHost(one.baseUrl) : [])),
    gitea: all.filter(isGitea).map(({ baseUrl, token }) => ({ url: giteaRoot(baseUrl), token })),
  };
}
