import { describeError } from "@homeward/base";
import type { GhPlace, GhRepository } from "./gh.ts";
import type { Machine } from "./machine.ts";
import { isSameRepository, type Repository } from "./remote.ts";

/** The repositories whose PRs a workspace's sessions may be bound to without being asked. */
export interface WorkspaceRepositories {
  /** Where a bare number points. Nothing when the workspace has no hosted remote. */
  home: Repository | undefined;
  /** The workspace's own repository, and the one that gh confirms it is a fork of. */
  own: Repository[];
  /** gh's default for the directory, when it is neither. `gh repo set-default` allows any. */
  stranger: Repository | undefined;
  /** Why gh could not be asked. */
  ghProblem: string | undefined;
}

export async function findRepositories(
  { git, gh }: Machine,
  place: GhPlace,
): Promise<WorkspaceRepositories> {
  const remotes = await git.remotes(place.cwd);
  const origin = (remotes.find(({ name }) => name === "origin") ?? remotes[0])?.hosted;
  const alone = { home: origin, own: origin ? [origin] : [], stranger: undefined };
  if (origin === undefined) return { ...alone, ghProblem: "The directory has no hosted remote." };
  try {
    const base = await gh.repository(place);
    const isOrigin = isSameRepository(base, origin);
    return relate(origin, isOrigin ? base : await gh.repository(place, origin.url), base);
  } catch (error) {
    return { ...alone, ghProblem: describeError(error) };
  }
}

/** `current` is the origin under the name that it has now, which differs after a rename. */
function relate(
  origin: Repository,
  current: GhRepository,
  base: Repository,
): WorkspaceRepositories {
  const own = [origin, current, current.parent].filter((one) => one !== undefined);
  const isOwn = own.some((one) => isSameRepository(base, one));
  return {
    home: isOwn ? base : current,
    own,
    stranger: isOwn ? undefined : base,
    ghProblem: undefined,
  };
}
