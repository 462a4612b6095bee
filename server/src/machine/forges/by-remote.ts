import type { Git } from "../git.ts";
import { parseRemote, type Repository } from "../remote.ts";
import { type Forge, ForgeError, type ForgePr, type ForgeRepository, type Place } from "./forge.ts";

/** A forge that is asked through its API, and so knows nothing of the directory. */
interface Server {
  url: string;
  /** Its own name for a repository, if that is on this server. */
  pathOf(repository: Repository): string | undefined;
  describe(path: string): Promise<ForgeRepository | undefined>;
  openPrsInto(repository: Repository, branch: string): Promise<ForgePr[]>;
}

/** Answers for a directory from its remotes, as `gh` does by itself. */
export function byRemote(
  git: Git,
  server: Server,
): Required<Pick<Forge, "repository" | "openPrsFrom" | "currentPr">> {
  /** As for `tea` and `glab`, a remote named `upstream` is where pull requests go. */
  async function remoteAt({ cwd }: Place, url?: string): Promise<Repository | undefined> {
    const remotes = (await git.remotes(cwd)).filter(
      ({ hosted }) => hosted && server.pathOf(hosted),
    );
    const named = (name: string): Repository | undefined =>
      remotes.find((remote) => remote.name === name)?.hosted;
    if (url === undefined) return named("upstream") ?? named("origin") ?? remotes[0]?.hosted;
    return remotes.find(({ hosted }) => hosted?.url === url)?.hosted ?? parseRemote(url);
  }

  async function describe(remote: Repository | undefined): Promise<ForgeRepository> {
    const path = remote && server.pathOf(remote);
    const found = path && (await server.describe(path));
    if (found) return found;
    throw new ForgeError(`${server.url} shows no repository ${path ?? "of this clone"}.`);
  }

  const repository: Forge["repository"] = async (place, url) =>
    describe(await remoteAt(place, url));

  async function openPrsFrom(place: Place, branch: string): Promise<ForgePr[]> {
    const base = await repository(place);
    const own = await server.openPrsInto(base, branch);
    return base.parent ? [...own, ...(await server.openPrsInto(base.parent, branch))] : own;
  }

  async function currentPr(place: Place): Promise<ForgePr | undefined> {
    const branch = await git.branch(place.cwd);
    if (branch === undefined) return undefined;
    const own = await describe((await git.pushRemote(place.cwd, branch))?.hosted);
    return (await openPrsFrom(place, branch))
      .filter(({ headRepository }) => headRepository === own.repository)
      .toSorted((one, other) => one.number - other.number)
      .at(-1);
  }

  return { repository, openPrsFrom, currentPr };
}
