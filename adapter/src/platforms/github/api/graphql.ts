import { z } from "zod";
import {
  type Answer,
  type Failure,
  failure,
  parseAnswer,
  success,
} from "../../../pulls/forge/answer.ts";
import type { Http } from "./http.ts";

export interface Query {
  operationName: string;
  query: string;
}

type Path = readonly (string | number)[];

const errorShape = z.object({
  type: z.string().optional(),
  message: z.string(),
  path: z.array(z.union([z.string(), z.number()])).nullish(),
});

const envelopeShape = z.object({
  data: z.record(z.string(), z.unknown()).nullish(),
  errors: z.array(errorShape).default([]),
});

type GraphqlError = z.infer<typeof errorShape>;

/**
 * GraphQL writes `null` both for "there is none" and for "this failed". Here a failed field is
 * `undefined` instead, so a shape accepts the first with `nullable` and the second with `optional`.
 */
interface QueryResult {
  data: Record<string, unknown>;
  errors: GraphqlError[];
}

const CAUSE_BY_ERROR_TYPE = new Map<string | undefined, Failure["cause"]>([
  ["NOT_FOUND", "missing"],
  ["FORBIDDEN", "forbidden"],
  ["INSUFFICIENT_SCOPES", "forbidden"],
]);

const TOO_HEAVY = /LIMITS?_EXCEEDED|time(d )?out/i;

export function defineQuery(text: string): Query {
  const [, operationName = ""] = /(?:query|mutation) (\w+)/.exec(text) ?? [];
  return { operationName, query: text.replace(/\s+/g, " ").trim() };
}

export async function execute(
  http: Http,
  query: Query,
  variables: Record<string, unknown>,
): Promise<Answer<QueryResult>> {
  const reply = await http.graphql({ ...query, variables });
  const envelope = reply.ok ? parseAnswer("GitHub", envelopeShape, reply.value.body) : reply;
  if (!envelope.ok) return envelope;
  const { data, errors } = envelope.value;

  const heavy = errors.find(({ type, message }) => TOO_HEAVY.test(`${type} ${message}`));
  if (heavy) return { ...toFailure(heavy), tooHeavy: true };
  // An error that names no field casts doubt on every null in the answer.
  const general = errors.find(({ path }) => !data || !path?.length);
  if (general) return toFailure(general);
  if (!data) return failure("failed", "GitHub's answer has neither data nor errors.");

  for (const { path } of errors) eraseFailedField(data, path ?? []);
  return success({ data, errors });
}

/** Parses what is at `path`. If that is incomplete, the failure is GitHub's own error about it. */
export function readAt<Value>(
  { data, errors }: QueryResult,
  path: Path,
  shape: z.ZodType<Value>,
): Answer<Value> {
  const found = path.reduce<unknown>(fieldOf, data);
  const parsed = parseAnswer("GitHub", shape, found);
  if (parsed.ok) return parsed;
  const error = errors.find((each) => path.every((key, depth) => each.path?.[depth] === key));
  if (error) return toFailure(error);
  return found === null ? failure("missing", "It is deleted, or hidden from this token.") : parsed;
}

/** Runs a query that has one top-level field, and parses that field. */
export async function queryField<Value>(
  http: Http,
  query: Query,
  variables: Record<string, unknown>,
  field: string,
  shape: z.ZodType<Value>,
): Promise<Answer<Value>> {
  const result = await execute(http, query, variables);
  return result.ok ? readAt(result.value, [field], shape) : result;
}

/** The null of a field that may not be null is found on its nearest ancestor that may. */
function eraseFailedField(data: unknown, path: Path): void {
  let parent = data;
  for (const key of path) {
    const child = fieldOf(parent, key);
    if (child === null) Reflect.set(parent as object, key, undefined);
    parent = child;
  }
}

function fieldOf(parent: unknown, key: string | number): unknown {
  const isObject = typeof parent === "object" && parent !== null;
  return isObject && Object.hasOwn(parent, key) ? Reflect.get(parent, key) : undefined;
}

function toFailure({ type, message }: GraphqlError): Failure {
  return failure(CAUSE_BY_ERROR_TYPE.get(type) ?? "failed", `GitHub says: ${message}`);
}
