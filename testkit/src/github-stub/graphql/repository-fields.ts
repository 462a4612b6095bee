import { permissionOf } from "../accounts.ts";
import type { Account, Commit, Repository, Subject } from "../model.ts";
import { pullsOf } from "../story/repository.ts";
import { type Args, connection, type Fields, inStates, ordered, typedError } from "./fields.ts";

export function ownerOf({ fullName }: Repository): Account {
  return { type: "User", login: fullName.slice(0, fullName.indexOf("/")) };
}

export function branchOf(name: string, target: Commit): object {
  return { name, target };
}

function findBranch(repository: Repository, ref: string): Commit | undefined {
  const name = ref.replace("refs/heads/", "");
  if (name === "main") return repository.base;
  return pullsOf(repository).findLast((pull) => pull.branch === name)?.head;
}

function numbered(type: Subject["type"] | undefined): Fields<Repository>[string] {
  return (repository, { number = 0 }) => {
    const subject = repository.subjects.get(number);
    if (subject !== undefined && subject.type === (type ?? subject.type)) return subject;
    const wanted = type ?? "issue or pull request";
    throw typedError("NOT_FOUND", `Could not resolve to a ${wanted} with the number of ${number}.`);
  };
}

function pullRequests(repository: Repository, args: Args): object {
  const pulls = inStates(pullsOf(repository), args)
    .filter((pull) => pull.branch === (args.headRefName ?? pull.branch))
    .filter(() => (args.baseRefName ?? "main") === "main");
  return connection(ordered(pulls, args), args);
}

export const repositoryFields: Fields<Repository> = {
  id: (repository) => repository.nodeId,
  databaseId: (repository) => repository.id,
  name: ({ fullName }) => fullName.slice(fullName.indexOf("/") + 1),
  nameWithOwner: (repository) => repository.fullName,
  owner: ownerOf,
  url: (repository, _, { state }) => `${state.addresses.webUrl}/${repository.fullName}`,
  sshUrl: ({ fullName }, _, { state }) =>
    `git@${new URL(state.addresses.webUrl).hostname}:${fullName}.git`,
  parent: (repository) => repository.parent,
  isFork: (repository) => repository.parent !== undefined,
  isPrivate: () => false,
  description: () => null,
  hasIssuesEnabled: () => true,
  hasWikiEnabled: () => false,
  mergeCommitAllowed: () => true,
  rebaseMergeAllowed: () => true,
  squashMergeAllowed: () => true,
  viewerPermission(repository, _, { caller }): string | null {
    const permission = permissionOf(repository, caller.login);
    return permission === "none" ? null : permission.toUpperCase();
  },
  defaultBranchRef: (repository) => branchOf("main", repository.base),
  ref(repository, { qualifiedName = "" }): object | undefined {
    const commit = findBranch(repository, qualifiedName);
    return commit && branchOf(qualifiedName.replace("refs/heads/", ""), commit);
  },
  object(repository, { oid, expression }): Commit | undefined {
    const name = oid ?? expression ?? "";
    return repository.commits.get(name) ?? findBranch(repository, name);
  },
  pullRequest: numbered("PullRequest"),
  issue: numbered("Issue"),
  issueOrPullRequest: numbered(undefined),
  pullRequests,
};
