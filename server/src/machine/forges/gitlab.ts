import { hostOf, type PrAddress } from "@homeward/base";
import { z } from "zod";
import type { Git } from "../git.ts";
import type { Repository } from "../remote.ts";
import { byRemote } from "./by-remote.ts";
import {
  type FindForge,
  type Forge,
  ForgeError,
  type ForgePr,
  type ForgeRepository,
  type PrStatus,
} from "./forge.ts";
import { type FindServer, type GitLabServer, projectOn } from "./gitlab-servers.ts";
import { readAnswer } from "./token-api.ts";

/** Each costs 6 of the 250 points of complexity that GitLab allows a query. */
const STATUSES_AT_ONCE = 25;

/** The state `locked` lasts for the moment of a merge, which can still fail. */
const state = z
  .string()
  .transform((name) => (name === "merged" || name === "closed" ? name : "open"));

/** As in a `PrAddress`, the name of a repository begins with its server's own path. */
const repositoryAt = z.url().transform((url): Repository => {
  const { origin, pathname } = new URL(url);
  return { host: hostOf(origin), repository: pathname.slice(1).toLowerCase(), url };
});

const projectAnswer = z
  .object({
    web_url: repositoryAt,
    default_branch: z.string().nullish(),
    forked_from_project: z.object({ web_url: repositoryAt }).nullish(),
  })
  .transform(
    (project): ForgeRepository => ({
      ...project.web_url,
      parent: project.forked_from_project?.web_url,
      defaultBranch: project.default_branch ?? undefined,
    }),
  );

const statusFields = z.object({ webUrl: z.string(), state, sourceBranch: z.string() });

const openPr = statusFields
  .extend({
    iid: z.string(),
    createdAt: z.string(),
    sourceProject: z.object({ webUrl: repositoryAt }).nullable(),
  })
  .transform(
    (pr): ForgePr => ({
      number: Number(pr.iid),
      url: pr.webUrl,
      state: pr.state,
      headBranch: pr.sourceBranch,
      headRepository: pr.sourceProject?.webUrl.repository,
      createdAt: Date.parse(pr.createdAt),
    }),
  );

const movedAnswer = z.object({ web_url: z.string(), state, source_branch: z.string() });

/** Knows the repositories on each GitLab that a channel or a login of `glab` names. */
export function findGitLab(git: Git, findServer: FindServer): FindForge {
  return async (place, repository) => {
    const server = await findServer(place, repository);
    return server && createGitLab(git, server);
  };
}

function createGitLab(git: Git, server: GitLabServer): Forge {
  const { url } = server;
  const routeOf = (path: string): string => `projects/${encodeURIComponent(path)}`;
  const pathOf = (located: Omit<Repository, "url">): string => projectOn(server, located) ?? "";

  /** One answer for each of `asked`: null for a project that is not there, or is hidden. */
  async function askProjects<Answer>(
    asked: { path: string; selection: string }[],
    shape: z.ZodType<Answer>,
  ): Promise<(Answer | null | undefined)[]> {
    const fields = asked.map(
      ({ path, selection }, index) =>
        `a${index}: project(fullPath: ${JSON.stringify(path)}) { ${selection} }`,
    );
    const result = z.object({
      data: z.record(z.string(), shape.nullable()).nullish(),
      errors: z.array(z.object({ message: z.string() })).optional(),
    });
    const text = await server.query(`query Bindings { ${fields.join(" ")} }`);
    const { data, errors } = readAnswer(url, result, text) ?? {};
    if (data && !errors?.length) return asked.map((_, index) => data[`a${index}`]);
    throw new ForgeError(`${url} refused a query: ${errors?.[0]?.message ?? "it has no such API"}`);
  }

  async function openPrsInto(target: Repository, branch: string): Promise<ForgePr[]> {
    const selection = `mergeRequests(state: opened, sourceBranches: [${JSON.stringify(branch)}], first: 100) {
      nodes { iid webUrl state sourceBranch createdAt sourceProject { webUrl } } }`;
    const shape = z.object({ mergeRequests: z.object({ nodes: z.array(openPr) }).nullable() });
    const [project] = await askProjects([{ path: pathOf(target), selection }], shape);
    return project?.mergeRequests?.nodes ?? [];
  }

  /** Only REST leads from a project's old path to the project. */
  async function movedStatus(pr: PrAddress): Promise<PrStatus | undefined> {
    const text = await server.get(`${routeOf(pathOf(pr))}/merge_requests/${pr.number}`);
    const found = readAnswer(url, movedAnswer, text);
    return (
      found && {
        url: found.web_url,
        state: found.state,
        headBranch: found.source_branch,
        issues: [],
      }
    );
  }

  const statuses: Forge["statuses"] = async (_place, _host, prs) => {
    const found: (PrStatus | undefined)[] = [];
    for (let start = 0; start < prs.length; start += STATUSES_AT_ONCE) {
      const batch = prs.slice(start, start + STATUSES_AT_ONCE);
      const asked = batch.map((pr) => ({
        path: pathOf(pr),
        selection: `mergeRequest(iid: "${pr.number}") { webUrl state sourceBranch }`,
      }));
      const projects = await askProjects(
        asked,
        z.object({ mergeRequest: statusFields.nullable() }),
      );
      for (const [index, pr] of batch.entries()) {
        const one = projects[index]?.mergeRequest;
        if (one)
          found.push({
            url: one.webUrl,
            state: one.state,
            headBranch: one.sourceBranch,
            issues: [],
          });
        else found.push(projects[index] ? undefined : await movedStatus(pr));
      }
    }
    return found;
  };

  return {
    kind: "gitlab",
    name: "GitLab",
    prPath: "-/merge_requests",
    statuses,
    ...byRemote(git, {
      url,
      pathOf,
      openPrsInto,
      describe: async (path) => readAnswer(url, projectAnswer, await server.get(routeOf(path))),
    }),
  };
}
