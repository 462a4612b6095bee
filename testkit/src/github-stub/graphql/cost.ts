import {
  type DocumentNode,
  type FieldNode,
  getOperationAST,
  Kind,
  type SelectionSetNode,
  valueFromASTUntyped,
} from "graphql";
import { type Context, typedError } from "./fields.ts";

const MAX_PAGE_SIZE = 100;
const MAX_NODES = 500_000;

type Variables = Record<string, unknown>;

function fieldsOf(selections: SelectionSetNode | undefined, document: DocumentNode): FieldNode[] {
  return (selections?.selections ?? []).flatMap((selection) => {
    if (selection.kind === Kind.FIELD) return [selection];
    if (selection.kind === Kind.INLINE_FRAGMENT) return fieldsOf(selection.selectionSet, document);
    const fragment = document.definitions
      .filter((definition) => definition.kind === Kind.FRAGMENT_DEFINITION)
      .find((definition) => definition.name.value === selection.name.value);
    return fieldsOf(fragment?.selectionSet, document);
  });
}

function argumentOf(field: FieldNode, name: string, variables: Variables): unknown {
  const argument = field.arguments?.find((candidate) => candidate.name.value === name);
  return argument && valueFromASTUntyped(argument.value, variables);
}

/** The page size, if the field is a connection whose members are asked for. */
function pageSizeOf(
  field: FieldNode,
  children: FieldNode[],
  variables: Variables,
): number | undefined {
  const name = field.name.value;
  const size = argumentOf(field, "first", variables) ?? argumentOf(field, "last", variables);
  if (typeof size === "number") {
    if (size <= MAX_PAGE_SIZE) return size;
    const message = `Requesting ${size} records on the \`${name}\` connection exceeds the limit of ${MAX_PAGE_SIZE} records.`;
    throw typedError("EXCESSIVE_PAGINATION", message);
  }
  if (!children.some((child) => ["nodes", "edges"].includes(child.name.value))) return undefined;
  const message = `You must provide a \`first\` or \`last\` value to properly paginate the \`${name}\` connection.`;
  throw typedError("MISSING_PAGINATION_BOUNDARIES", message);
}

/**
 * GitHub's formula: count the fetches that every connection needs if each page is full, divide by
 * 100 and round, but charge at least one point. Throws GitHub's error for a query that is too big.
 */
export function costOf(document: DocumentNode, given: Variables): Context["cost"] {
  const operation = getOperationAST(document);
  const defaults = (operation?.variableDefinitions ?? []).map(({ variable, defaultValue }) => [
    variable.name.value,
    defaultValue && valueFromASTUntyped(defaultValue),
  ]);
  const variables = { ...Object.fromEntries(defaults), ...given };
  let fetches = 0;
  let nodeCount = 0;

  function count(field: FieldNode, parents: number): void {
    if (field.selectionSet === undefined) return;
    const children = fieldsOf(field.selectionSet, document);
    const pageSize = pageSizeOf(field, children, variables);
    const ids = argumentOf(field, "ids", variables);
    if (pageSize !== undefined) {
      fetches += parents;
      nodeCount += parents * pageSize;
    }
    const fanOut = pageSize ?? (Array.isArray(ids) ? ids.length : 1);
    for (const child of children) count(child, parents * fanOut);
  }

  for (const field of fieldsOf(operation?.selectionSet, document)) count(field, 1);
  if (nodeCount > MAX_NODES) {
    const message = `This query requests up to ${nodeCount} possible nodes which exceeds the maximum limit of ${MAX_NODES}.`;
    throw typedError("MAX_NODE_LIMIT_EXCEEDED", message);
  }
  return { points: Math.max(1, Math.round(fetches / 100)), nodeCount };
}
