import { GraphQLError } from "graphql";
import type { Call } from "../call.ts";
import type { Pull } from "../model.ts";

/** Every argument that some modelled field reads. The schema has checked their types. */
export interface Args {
  first?: number | null;
  last?: number | null;
  after?: string | null;
  before?: string | null;
  id?: string;
  ids?: string[];
  owner?: string;
  name?: string;
  number?: number;
  url?: string;
  oid?: string;
  expression?: string;
  qualifiedName?: string;
  states?: string[] | null;
  itemTypes?: string[] | null;
  since?: string | null;
  headRefName?: string | null;
  baseRefName?: string | null;
  orderBy?: { field: string; direction: "ASC" | "DESC" } | null;
  filterBy?: { checkName?: string; conclusions?: string[] } | null;
  input?: Record<string, string | undefined>;
}

export interface Context extends Call {
  cost: { points: number; nodeCount: number };
  /** The pull requests that this query has touched. */
  pulls: Set<Pull>;
}

/** How each field of one type is read from the model. */
export type Fields<Source> = Record<
  string,
  (source: Source, args: Args, context: Context) => unknown
>;

/** GitHub puts an error's `type` beside its message. */
export function typedError(type: string, message: string): GraphQLError {
  return new GraphQLError(message, { extensions: { type } });
}

function cursorAt(index: number): string {
  return btoa(`cursor:${index}`);
}

function indexAt(cursor: string): number {
  return Number(atob(cursor).slice("cursor:".length));
}

export function connection<Item>(items: readonly Item[], args: Args): Record<string, unknown> {
  let start = args.after ? indexAt(args.after) + 1 : 0;
  let end = args.before ? indexAt(args.before) : items.length;
  if (args.first) end = Math.min(end, start + args.first);
  if (args.last) start = Math.max(start, end - args.last);
  const nodes = items.slice(start, end);
  const isEmpty = nodes.length === 0;
  return {
    totalCount: items.length,
    nodes,
    edges: () => nodes.map((node, index) => ({ node, cursor: cursorAt(start + index) })),
    pageInfo: () => ({
      hasNextPage: end < items.length,
      hasPreviousPage: start > 0,
      startCursor: isEmpty ? null : cursorAt(start),
      endCursor: isEmpty ? null : cursorAt(end - 1),
    }),
  };
}

export function emptyConnection(_source: unknown, args: Args): object {
  return connection([], args);
}

/** Lists are kept in order of creation. */
export function ordered<Item extends { updatedAtMs: number }>(items: Item[], args: Args): Item[] {
  const byUpdate = args.orderBy?.field === "UPDATED_AT";
  const ascending = byUpdate ? items.toSorted((a, b) => a.updatedAtMs - b.updatedAtMs) : items;
  return args.orderBy?.direction === "DESC" ? ascending.toReversed() : ascending;
}

export function inStates<Item extends { state: string }>(items: Item[], { states }: Args): Item[] {
  return states ? items.filter((item) => states.includes(item.state)) : items;
}
