import { describeError, type PrLink } from "@homeward/base";
import { type Forge, ForgeError, type ForgeRepository, type Place } from "./forges/forge.ts";
import { forgeOf } from "./forges/forges.ts";
import type { Machine } from "./machine.ts";
import { isSameRepository, type Repository } from "./remote.ts";

/** Hosts whose names say that they are GitHub's. */
const GITHUB_NAME = /github|\.ghe\.com$/;

/** The repositories whose PRs a workspace's sessions may be bound to without being asked. */
export interface WorkspaceRepositories {
  forge: Pick<Forge, "kind" | "name" | "prPath" | "isInvented">;
  /** Where a bare number points. Nothing when no address is certain, and `problem` says why. */
  home: Repository | undefined;
  /** The workspace's own repository, and the one that the forge confirms it is a fork of. */
  own: Repository[];
  /** The forge's default for the directory, when it is neither. `gh repo set-default` allows any. */
  stranger: Repository | undefined;
  /** Why the forge could not be asked. */
  problem: string | undefined;
  /** `home` is only the sole remote, and gh, which is down for now, may yet name its parent. */
  isProvisional?: boolean;
}

export async function findRepositories(
  machine: Machine,
  place: Place,
): Promise<WorkspaceRepositories> {
  const remotes = await machine.git.remotes(place.cwd);
  const origin = (remotes.find(({ name }) => name === "origin") ?? remotes[0])?.hosted;
  const forge = await forgeOf(machine, place, origin);
  const none = { forge, home: undefined, own: [], stranger: undefined };
  if (origin === undefined) return { ...none, problem: "The directory has no hosted remote." };
  try {
    const base = await forge.repository(place);
    const isOrigin = isSameRepository(base, origin);
    const current = isOrigin ? base : await forge.repository(place, origin.url);
    return { ...none, ...relate(origin, current, base), problem: undefined };
  } catch (error) {
    const problem = describeError(error);
    if (forge !== machine.gh) return { ...none, problem };
    if (isGitHubHost(machine, place, origin.host)) {
      // A fork's clone usually has its parent as a remote, and only gh knows which a number means.
      const isSole = remotes.every(({ hosted }) => !hosted || isSameRepository(hosted, origin));
      const chosen = (await machine.git.ghDefault(place.cwd)) ?? "base";
      if (chosen !== "base" && !origin.url.toLowerCase().endsWith(`/${chosen.toLowerCase()}`)) {
        const doubt = `Its default here is ${chosen}, which only it can confirm as the fork's parent.`;
        return { ...none, own: [origin], problem: `${problem}\n${doubt}` };
      }
      const home = isSole ? origin : undefined;
      return { ...none, home, own: [origin], problem, isProvisional: isSetUp(error) };
    }
    const remedy = "Give it a channel in the config, or sign in to it with gh, glab or tea.";
    return { ...none, problem: `Homeward cannot tell which forge ${origin.host} is. ${remedy}` };
  }
}

/** A pull request that was named by its number. It has no `url` where only the forge can give one. */
export interface NumberedPr extends Pick<PrLink, "forge" | "address"> {
  url: string | undefined;
}

export function numberedPr(
  { kind, prPath }: WorkspaceRepositories["forge"],
  { host, repository, url }: Repository,
  number: number,
): NumberedPr {
  return {
    forge: kind,
    address: { host, repository, number },
    url: prPath && `${url}/${prPath}/${number}`,
  };
}

/** Whether the gh that failed so is installed and signed in. */
function isSetUp(error: unknown): boolean {
  return error instanceof ForgeError && !error.isMissing && !/gh auth login/.test(error.message);
}

/** With no answer from gh, only such a host is taken to spell its links as GitHub does. */
function isGitHubHost({ gitHubHosts, env }: Machine, place: Place, host: string): boolean {
  const named = [...gitHubHosts, (place.env ?? env).GH_HOST?.toLowerCase()];
  return GITHUB_NAME.test(host) || named.includes(host);
}

/** `current` is the origin under the name that it has now, which differs after a rename. */
function relate(
  origin: Repository,
  current: ForgeRepository,
  base: Repository,
): Pick<WorkspaceRepositories, "home" | "own" | "stranger"> {
  const own = [current, current.parent, origin].filter((one) => one !== undefined);
  const isOwn = own.some((one) => isSameRepository(base, one));
  return {
    home: isOwn ? base : current,
    own,
    stranger: isOwn ? undefined : base,
  };
}
