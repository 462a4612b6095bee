import { schema as published } from "@octokit/graphql-schema";
import {
  buildClientSchema,
  type DocumentNode,
  type GraphQLSchema,
  type IntrospectionQuery,
  parse,
  validate,
} from "graphql";

const MAX_REMEMBERED_QUERIES = 1000;

let schema: GraphQLSchema | undefined;
const documents = new Map<string, DocumentNode>();

/** GitHub's own schema, built once for the process. */
export function gitHubSchema(): GraphQLSchema {
  schema ??= buildClientSchema(published.json as IntrospectionQuery, { assumeValid: true });
  return schema;
}

/** Parses and validates a query. Throws the first error that GitHub would report. */
export function compile(query: string): DocumentNode {
  const known = documents.get(query);
  if (known !== undefined) return known;
  const document = parse(query);
  const [error] = validate(gitHubSchema(), document);
  if (error !== undefined) throw error;
  if (documents.size >= MAX_REMEMBERED_QUERIES) documents.clear();
  documents.set(query, document);
  return document;
}
