import { systemClock } from "@homeward/base";
import type { Git } from "../git.ts";
import type { Repository } from "../remote.ts";
import { type Environment, programRunner } from "../run-program.ts";
import { findAone } from "./aone.ts";
import type { FindForge, Forge, Gh, Place } from "./forge.ts";
import { findGitea } from "./gitea.ts";
import { giteaServers } from "./gitea-servers.ts";
import { findGitLab } from "./gitlab.ts";
import { gitlabServers } from "./gitlab-servers.ts";
import { type ForgeAccount, type TokenApi, tokenApi } from "./token-api.ts";

/** What the config's channels say about the user's forges. */
export interface ForgeAccounts {
  gitHubHosts?: readonly string[];
  gitea?: readonly ForgeAccount[];
  gitlab?: readonly ForgeAccount[];
}

export interface Forges {
  /** GitHub, through gh. It is asked about any repository that no other forge knows. */
  gh: Gh;
  otherForges: readonly FindForge[];
  /** Hosts that are GitHub's, though their names need not say so. */
  gitHubHosts: readonly string[];
}

export function createOtherForges(
  accounts: ForgeAccounts,
  { git, env, signal }: { git: Git; env: Environment; signal: AbortSignal | undefined },
): FindForge[] {
  const apisOf = (ofForge: readonly ForgeAccount[] = []): TokenApi[] =>
    ofForge.map((account) => tokenApi(account, systemClock.now, signal));
  return [
    findAone(git, programRunner("a1", env, {}, signal), systemClock.now),
    findGitea(git, giteaServers(apisOf(accounts.gitea), env, signal)),
    findGitLab(git, gitlabServers(apisOf(accounts.gitlab), { git, env, signal })),
  ];
}

/** The forge that a remote, or a pull request's address, is on. */
export async function forgeOf(
  { gh, otherForges }: Forges,
  place: Place,
  repository: Omit<Repository, "url"> | undefined,
): Promise<Forge> {
  if (repository === undefined || repository.host === "github.com") return gh;
  for (const find of otherForges) {
    const forge = await find(place, repository);
    if (forge !== undefined) return forge;
  }
  return gh;
}

/** The forge that the directory's branch is pushed to. */
export async function forgeOfBranch(machine: Forges & { git: Git }, place: Place): Promise<Forge> {
  const branch = await machine.git.branch(place.cwd);
  const remote = branch === undefined ? undefined : await machine.git.pushRemote(place.cwd, branch);
  return forgeOf(machine, place, remote?.hosted);
}
