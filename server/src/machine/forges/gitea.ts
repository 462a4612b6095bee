import { hostOf, type PrAddress } from "@homeward/base";
import { z } from "zod";
import type { Git } from "../git.ts";
import type { Repository } from "../remote.ts";
import { byRemote } from "./by-remote.ts";
import type { FindForge, Forge, ForgePr, ForgeRepository, PrStatus } from "./forge.ts";
import { type GiteaServer, type ListServers, pathOn } from "./gitea-servers.ts";
import { readAnswer } from "./token-api.ts";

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
    return readAnswer(server.url, shape, await server.get(path));
  }

  /** Its link is the server's own, never one that we put together from a remote. */
  function toRepository({ full_name, html_url }: z.infer<typeof repositoryFields>): Repository {
    const host = hostOf(html_url.slice(0, -full_name.length));
    return { host, repository: full_name.toLowerCase(), url: html_url };
  }

  async function describe(path: string): Promise<ForgeRepository | undefined> {
    const found = await get(`/repos/${path}`, repositoryAnswer);
    if (found === undefined) return undefined;
    const parent = found.parent ? toRepository(found.parent) : undefined;
    return { ...toRepository(found), parent, defaultBranch: found.default_branch };
  }

  async function openPrsInto({ repository }: Repository, branch: string): Promise<ForgePr[]> {
    const list = `/repos/${repository}/pulls?state=open&sort=recentupdate&limit=${PAGE_SIZE}`;
    const found: ForgePr[] = [];
    for (let page = 1; page <= MAX_PAGES; page++) {
      const prs = await get(`${list}&page=${page}`, prAnswer.array().nullable());
      if (!prs?.length) break;
      found.push(...prs.filter(({ headBranch }) => headBranch === branch));
    }
    return found;
  }

  async function statusOf({ repository, number }: PrAddress): Promise<PrStatus | undefined> {
    const pr = await get(`/repos/${repository}/pulls/${number}`, prAnswer);
    return pr && { url: pr.url, state: pr.state, headBranch: pr.headBranch, issues: [] };
  }

  const pathOf = (remote: Repository): string | undefined => pathOn(server, remote);
  return {
    kind: "gitea",
    name: "Gitea",
    prPath: "pulls",
    statusesAtOnce: 1,
    statuses: (_place, _host, prs) => Promise.all(prs.map(statusOf)),
    ...byRemote(git, { url: server.url, pathOf, describe, openPrsInto }),
  };
}
