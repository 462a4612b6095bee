import { hostOf } from "@homeward/base";
import { z } from "zod";
import type { Git } from "../git.ts";
import { parseRemote, type Repository } from "../remote.ts";
import {
  type FindForge,
  type Forge,
  ForgeError,
  type ForgePr,
  type ForgeRepository,
  type Place,
  type PrStatus,
} from "./forge.ts";
import { type GiteaServer, type ListServers, pathOn } from "./gitea-servers.ts";

/** Gitea cannot list pull requests by branch, so the 500 that changed last are looked through. */
const MAX_PAGES = 10;
const PAGE_SIZE = 50;

const repositoryFields = z.object({ full_name: z.string(), html_url: z.string() });
const repositoryAnswer = repositoryFields.extend({
  default_branch: z.string(),
  parent: repositoryFields.nullish(),
});

const prAnswer = z
  .object({
    number: z.number(),
    html_url: z.string(),
    state: z.enum(["open", "closed"]),
    merged: z.boolean(),
    head: z.object({ label: z.string(), repo: repositoryFields.nullish() }),
    created_at: z.string(),
  })
  .transform(
    (pr): ForgePr => ({
      number: pr.number,
      url: pr.html_url,
      state: pr.merged ? "merged" : pr.state,
      headBranch: pr.head.label,
      headRepository: pr.head.repo?.full_name.toLowerCase(),
      createdAt: Date.parse(pr.created_at),
    }),
  );

/** Knows the repositories on each Gitea or Forgejo that a channel or a login of `tea` names. */
export function findGitea(git: Git, listServers: ListServers): FindForge {
  return async (place, repository) => {
    for await (const server of listServers(place)) {
      if (pathOn(server, repository)) return createGitea(git, server);
    }
    return undefined;
  };
}

function createGitea(git: Git, server: GiteaServer): Forge {
  async function get<Answer>(path: string, shape: z.ZodType<Answer>): Promise<Answer | undefined> {
    const text = await server.get(path);
    try {
      return text === undefined ? undefined : shape.parse(JSON.parse(text));
    } catch {
      throw new ForgeError(`${server.url} answered in a form that Homeward cannot read.`);
    }
  }

  /** Its link is the server's own, never one that we put together from a remote. */
  function toRepository({ full_name, html_url }: z.infer<typeof repositoryFields>): Repository {
    const host = hostOf(html_url.slice(0, -full_name.length));
    return { host, repository: full_name.toLowerCase(), url: html_url };
  }

  /** As for `tea`, a remote named `upstream` is where pull requests go. */
  async function remoteAt({ cwd }: Place, url?: string): Promise<Repository | undefined> {
    const remotes = (await git.remotes(cwd)).filter(
      ({ hosted }) => hosted && pathOn(server, hosted),
    );
    const named = (name: string): Repository | undefined =>
      remotes.find((remote) => remote.name === name)?.hosted;
    if (url === undefined) return named("upstream") ?? named("origin") ?? remotes[0]?.hosted;
    return remotes.find(({ hosted }) => hosted?.url === url)?.hosted ?? parseRemote(url);
  }

  async function describe(remote: Repository | undefined): Promise<ForgeRepository> {
    const path = remote && pathOn(server, remote);
    const found = path && (await get(`/repos/${path}`, repositoryAnswer));
    if (!found)
      throw new ForgeError(`${server.url} shows no repository ${path ?? "of this clone"}.`);
    return {
      ...toRepository(found),
      parent: found.parent ? toRepository(found.parent) : undefined,
      defaultBranch: found.default_branch,
    };
  }

  const repository: Forge["repository"] = async (place, url) =>
    describe(await remoteAt(place, url));

  async function openPrsFrom(place: Place, branch: string): Promise<ForgePr[]> {
    const base = await repository(place);
    const found: ForgePr[] = [];
    for (const one of base.parent ? [base, base.parent] : [base]) {
      const list = `/repos/${one.repository}/pulls?state=open&sort=recentupdate&limit=${PAGE_SIZE}`;
      for (let page = 1; page <= MAX_PAGES; page++) {
        const prs = await get(`${list}&page=${page}`, prAnswer.array().nullable());
        if (!prs?.length) break;
        found.push(...prs.filter(({ headBranch }) => headBranch === branch));
      }
    }
    return found;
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

  const statuses: Forge["statuses"] = async (_place, _host, prs) => {
    const found: (PrStatus | undefined)[] = [];
    for (const { repository: name, number } of prs) {
      const pr = await get(`/repos/${name}/pulls/${number}`, prAnswer);
      found.push(pr && { url: pr.url, state: pr.state, headBranch: pr.headBranch, issues: [] });
    }
    return found;
  };

  return {
    kind: "gitea",
    name: "Gitea",
    prPath: "pulls",
    currentPr,
    openPrsFrom,
    repository,
    statuses,
  };
}
