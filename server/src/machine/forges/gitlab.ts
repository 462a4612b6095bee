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

function statusOf({ webUrl, state, sourceBranch }: z.infer<typeof statusFields>): PrStatus {
  return { url: webUrl, state, headBranch: sourceBranch, issues: [] };
}

const user = z.object({ username: z.string() }).nullable();

const openPr = statusFields.extend({
  iid: z.string(),
  createdAt: z.string(),
  author: user,
  sourceProject: z.object({ webUrl: repositoryAt }).nullable(),
});

/** A project that is not there, or is hidden, is null. */
const openPrsAnswer = z.object({
  currentUser: user,
  project: z.object({ mergeRequests: z.object({ nodes: z.array(openPr) }).nullable() }).nullable(),
});

const statusesAnswer = z.record(
  z.string(),
  z.object({ mergeRequest: statusFields.transform(statusOf).nullable() }).nullable(),
);

const movedAnswer = z
  .object({ web_url: z.string(), state, source_branch: z.string() })
  .transform((pr) => statusOf({ ...pr, webUrl: pr.web_url, sourceBranch: pr.source_branch }));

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
  const projectField = (located: Omit<Repository, "url">): string =>
    `project(fullPath: ${JSON.stringify(pathOf(located))})`;

  async function query<Data>(fields: string, shape: z.ZodType<Data>): Promise<Data> {
    const result = z.object({
      data: shape.nullish(),
      errors: z.array(z.object({ message: z.string() })).optional(),
    });
    const text = await server.query(`query Bindings { ${fields} }`);
    const { data, errors } = readAnswer(url, result, text) ?? {};
    if (data && !errors?.length) return data;
    throw new ForgeError(`${url} refused a query: ${errors?.[0]?.message ?? "it has no such API"}`);
  }

  async function openPrsInto(target: Repository, branch: string): Promise<ForgePr[]> {
    const fields = `currentUser { username } ${projectField(target)} {
      mergeRequests(state: opened, sourceBranches: [${JSON.stringify(branch)}], first: 100) {
        nodes { iid webUrl state sourceBranch createdAt author { username } sourceProject { webUrl } } } }`;
    const { currentUser, project } = await query(fields, openPrsAnswer);
    return (project?.mergeRequests?.nodes ?? []).map((pr) => ({
      number: Number(pr.iid),
      url: pr.webUrl,
      state: pr.state,
      headBranch: pr.sourceBranch,
      headRepository: pr.sourceProject?.webUrl.repository,
      createdAt: Date.parse(pr.createdAt),
      isOwn: currentUser !== null && pr.author?.username === currentUser.username,
    }));
  }

  /** Only REST leads from a project's old path to the project. */
  async function movedStatus(pr: PrAddress): Promise<PrStatus | undefined> {
    const text = await server.get(`${routeOf(pathOf(pr))}/merge_requests/${pr.number}`);
    return readAnswer(url, movedAnswer, text);
  }

  const statuses: Forge["statuses"] = async (_place, _host, prs) => {
    const fields = prs.map(
      (pr, index) =>
        `a${index}: ${projectField(pr)} { mergeRequest(iid: "${pr.number}") { webUrl state sourceBranch } }`,
    );
    const projects = await query(fields.join(" "), statusesAnswer);
    const found: (PrStatus | undefined)[] = [];
    for (const [index, pr] of prs.entries()) {
      const project = projects[`a${index}`];
      found.push(project ? (project.mergeRequest ?? undefined) : await movedStatus(pr));
    }
    return found;
  };

  return {
    kind: "gitlab",
    name: "GitLab",
    prPath: "-/merge_requests",
    statusesAtOnce: STATUSES_AT_ONCE,
    statuses,
    ...byRemote(git, {
      url,
      pathOf,
      openPrsInto,
      describe: async (path) => readAnswer(url, projectAnswer, await server.get(routeOf(path))),
    }),
  };
}
