import { z } from "zod";
import { parseRemote } from "../remote.ts";
import type { ForgePr, ForgeRepository, LinkedIssue, PrStatus } from "./forge.ts";

const STATES = { OPEN: "open", MERGED: "merged", CLOSED: "closed" } as const;
const state = z.enum(["OPEN", "MERGED", "CLOSED"]).transform((name) => STATES[name]);
const number = z.int().positive();
const owner = z.object({ login: z.string() });

export const PR_FIELDS =
  "number,url,state,headRefName,headRepository,headRepositoryOwner,createdAt";

export const prAnswer = z
  .object({
    number,
    url: z.string(),
    state,
    headRefName: z.string(),
    headRepository: z.object({ name: z.string() }).nullish(),
    headRepositoryOwner: owner.nullish(),
    createdAt: z.iso.datetime().optional(),
  })
  .transform(
    (pr): ForgePr => ({
      number: pr.number,
      url: pr.url,
      state: pr.state,
      headBranch: pr.headRefName,
      headRepository:
        pr.headRepository && pr.headRepositoryOwner
          ? `${pr.headRepositoryOwner.login}/${pr.headRepository.name}`.toLowerCase()
          : undefined,
      createdAt: pr.createdAt === undefined ? undefined : Date.parse(pr.createdAt),
    }),
  );

export const REPOSITORY_FIELDS = "url,parent,defaultBranchRef";

export const repositoryAnswer = z
  .object({
    url: z.url(),
    parent: z.object({ name: z.string(), owner }).nullish(),
    defaultBranchRef: z.object({ name: z.string() }).nullish(),
  })
  .transform(({ url, parent, defaultBranchRef }): ForgeRepository | undefined => {
    const repository = parseRemote(url);
    const parentUrl = parent ? new URL(`/${parent.owner.login}/${parent.name}`, url).href : "";
    return (
      repository && {
        ...repository,
        parent: parseRemote(parentUrl),
        defaultBranch: defaultBranchRef?.name,
      }
    );
  });

export const STATUS_FRAGMENT = `fragment Status on PullRequest {
  url state headRefName
  closingIssuesReferences(first: 10) { nodes { number url state stateReason } }
}`;

const issue = z
  .object({ number, url: z.string(), state: z.string(), stateReason: z.string().nullish() })
  .transform(({ stateReason, ...found }): LinkedIssue => {
    if (found.state === "OPEN") return { ...found, state: "open" };
    const wasDropped = stateReason === "NOT_PLANNED" || stateReason === "DUPLICATE";
    return { ...found, state: wasDropped ? "not_planned" : "completed" };
  });

const status = z
  .object({
    url: z.string(),
    state,
    headRefName: z.string(),
    closingIssuesReferences: z.object({ nodes: z.array(issue.nullable()) }).nullable(),
  })
  .transform(
    (pr): PrStatus => ({
      url: pr.url,
      state: pr.state,
      headBranch: pr.headRefName,
      issues: pr.closingIssuesReferences?.nodes.filter((node) => node !== null) ?? [],
    }),
  );

/** An Enterprise Server may have no rate limit. */
const quota = z
  .object({ limit: z.int(), remaining: z.int(), resetAt: z.iso.datetime().transform(Date.parse) })
  .nullish();

export const statusesAnswer = z.object({
  data: z
    .object({ rateLimit: quota })
    .catchall(z.object({ pullRequest: status.nullable() }).nullable()),
});
