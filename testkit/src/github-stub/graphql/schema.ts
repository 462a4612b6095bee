import { readFileSync } from "node:fs";
import { buildClientSchema, type DocumentNode, type GraphQLSchema, parse, validate } from "graphql";

/**
 * Read as a file, because importing its package parses it twice and builds a schema of its own.
 * The bundle has a copy beside it.
 */
const SCHEMA_FILE = new URL(
  import.meta.url.endsWith(".ts")
    ? "../../../node_modules/@octokit/graphql-schema/schema.json"
    : "schema.json",
  import.meta.url,
);

const MAX_REMEMBERED_QUERIES = 1000;

let schema: GraphQLSchema | undefined;
const documents = new Map<string, DocumentNode>();

/** GitHub's own schema, built once for the process. */
export function gitHubSchema(): GraphQLSchema {
  schema ??= buildClientSchema(JSON.parse(readFileSync(SCHEMA_FILE, "utf8")), {
    assumeValid: true,
  });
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
