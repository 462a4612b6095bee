import { isDeepStrictEqual } from "node:util";
import type { GraphQLError } from "graphql";
import { HOURLY_QUOTA } from "../limits.ts";
import type { Node, Repository } from "../model.ts";
import { repositoryOf } from "../state.ts";
import { openPull } from "../story/pull.ts";
import { pullsOf } from "../story/repository.ts";
import { timestamp } from "../time.ts";
import { type Args, type Context, type Fields, typedError } from "./fields.ts";

const MAX_IDS = 100;

/** Lost access looks the same as a node that never was. */
function findNode(id: string, { state }: Context): Node | GraphQLError {
  const node = state.nodes.get(id);
  if (node !== undefined && repositoryOf(node)?.reachable !== false) return node;
  return typedError("NOT_FOUND", `Could not resolve to a node with the global id of '${id}'.`);
}

function findRepository(fullName: string, { state }: Context): Repository {
  const repository = state.repositories.get(fullName.toLowerCase());
  if (repository?.reachable) return repository;
  throw typedError("NOT_FOUND", `Could not resolve to a Repository with the name '${fullName}'.`);
}

function rateLimit(_: unknown, __: Args, { limits, cost }: Context): object {
  const { used, resetAtMs } = limits.quota("graphql");
  return {
    cost: cost.points,
    nodeCount: cost.nodeCount,
    limit: HOURLY_QUOTA,
    used,
    remaining: Math.max(0, HOURLY_QUOTA - used),
    resetAt: timestamp(resetAtMs),
  };
}

export const queryFields: Fields<unknown> = {
  rateLimit,
  viewer: (_, __, { caller }) => ({ type: "User", login: caller.login }),
  node: (_, { id = "" }, context) => findNode(id, context),
  nodes(_, { ids = [] }, context): unknown[] {
    if (ids.length <= MAX_IDS) return ids.map((id) => findNode(id, context));
    throw typedError("ARGUMENT_LIMIT", `You may not provide more than ${MAX_IDS} node ids.`);
  },
  repository: (_, { owner, name }, context) => findRepository(`${owner}/${name}`, context),
};

function createPullRequest(_: unknown, { input = {} }: Args, context: Context): object {
  const { state, caller } = context;
  const repository = findNode(input.repositoryId ?? "", context);
  if (repository instanceof Error) throw repository;
  if (repository.type !== "Repository") throw typedError("NOT_FOUND", "That is no repository.");
  const [branch, owner] = (input.headRefName ?? "").split(":").reverse();
  const from = owner
    ? findRepository(repository.fullName.replace(/^[^/]+/, owner), context)
    : repository;
  const exists = pullsOf(repository).some(
    (pull) => pull.state === "OPEN" && pull.branch === branch && pull.headRepository === from,
  );
  if (exists) throw typedError("UNPROCESSABLE", `A pull request already exists for ${branch}.`);
  const { title, body, draft } = input;
  const details = { title, body, branch, author: caller.login, draft: Boolean(draft) };
  return { pullRequest: openPull(state, repository, { ...details, from: { model: from } }) };
}

/** The same reaction twice is one reaction. */
function setReaction(isPresent: boolean): Fields<unknown>[string] {
  return (_, { input = {} }, context) => {
    const { reactions } = context.state;
    const target = findNode(input.subjectId ?? "", context);
    if (target instanceof Error) throw target;
    const reaction = {
      nodeId: target.nodeId,
      login: context.caller.login,
      content: String(input.content),
    };
    const index = reactions.findIndex((other) => isDeepStrictEqual(other, reaction));
    if (index !== -1) reactions.splice(index, 1);
    if (isPresent) reactions.push(reaction);
    return { clientMutationId: input.clientMutationId };
  };
}

export const mutationFields: Fields<unknown> = {
  createPullRequest,
  addReaction: setReaction(true),
  removeReaction: setReaction(false),
};
