import { type Accounts, createAccounts } from "./accounts.ts";
import { MAINTAINER } from "./pull.ts";
import { createRepository, type GiteaRepository, type RepositoryDetails } from "./repository.ts";
import { type GiteaServer, startServer } from "./server.ts";

export interface Gitea extends GiteaServer, Accounts {
  /** The account that `token` belongs to. */
  login: string;
  /** It has only the scopes that a channel needs. */
  token: string;
  /** Each test takes a repository of its own, so that many can share one server. */
  newRepository(details?: RepositoryDetails): Promise<GiteaRepository>;
}

/** A real Gitea on loopback, with actions to play a story on it. `subPath` is like `/git`. */
export async function startGitea({ subPath = "" } = {}): Promise<Gitea> {
  const server = await startServer(subPath);
  const accounts = createAccounts(server.baseUrl);
  let repositories = 0;
  return {
    ...server,
    ...accounts,
    login: MAINTAINER,
    token: await accounts.issueToken(MAINTAINER),
    newRepository: (details = {}) =>
      createRepository(server.baseUrl, accounts, `widgets-${++repositories}`, details),
  };
}
