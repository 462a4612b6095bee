import type { GraphQLResolveInfo } from "graphql";
import type { Pull } from "../model.ts";
import { checkRunFields, commitFields, statusFields, suiteFields } from "./check-fields.ts";
import {
  accountFields,
  commentFields,
  inlineFields,
  removalFields,
  requestEventFields,
  reviewFields,
  subjectFields,
  threadFields,
} from "./conversation-fields.ts";
import { type Args, type Context, type Fields, typedError } from "./fields.ts";
import { pullFields } from "./pull-fields.ts";
import { repositoryFields } from "./repository-fields.ts";
import { mutationFields, queryFields } from "./root-fields.ts";

const FIELDS: Record<string, Fields<never>> = {
  Query: queryFields,
  Mutation: mutationFields,
  User: accountFields,
  Bot: accountFields,
  Repository: repositoryFields,
  Issue: subjectFields,
  PullRequest: pullFields,
  IssueComment: commentFields,
  PullRequestReview: reviewFields,
  PullRequestReviewComment: inlineFields,
  PullRequestReviewThread: threadFields,
  AssignedEvent: requestEventFields,
  ReviewRequestedEvent: requestEventFields,
  RemovedFromMergeQueueEvent: removalFields,
  Commit: commitFields,
  CheckSuite: suiteFields,
  CheckRun: checkRunFields,
  StatusContext: statusFields,
};

/** A type without a table is a plain object that already has the schema's field names. */
export function resolveField(
  source: Record<string, unknown>,
  args: Args,
  context: Context,
  { parentType, fieldName }: GraphQLResolveInfo,
): unknown {
  const { fault } = context;
  const isPull = parentType.name === "PullRequest";
  if (isPull) context.pulls.add(source as unknown as Pull);
  if (fault?.kind === "partial" && (fault.field ? fault.field === fieldName : isPull)) {
    throw typedError("INTERNAL", "Something went wrong while executing your query.");
  }
  const table = FIELDS[parentType.name];
  const read = table?.[fieldName];
  if (read !== undefined) return read(source as never, args, context);
  if (table === undefined && fieldName in source) {
    const value = source[fieldName];
    return typeof value === "function" ? value(args) : value;
  }
  throw typedError("NOT_MODELLED", `The stub does not model ${parentType.name}.${fieldName}.`);
}

export function resolveType(source: { type: string }): string {
  return source.type;
}
