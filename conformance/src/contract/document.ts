import { readContract } from "@homeward/openapi";
import { parse } from "yaml";

/** The part of JSON Schema that the contract's requests and errors use. */
export interface JsonSchema {
  type?: string;
  enum?: string[];
  required?: string[];
  properties?: Record<string, JsonSchema>;
  items?: JsonSchema;
  oneOf?: JsonSchema[];
  minItems?: number;
  maxItems?: number;
  minLength?: number;
  maxLength?: number;
  minimum?: number;
  pattern?: string;
}

export interface DeclaredResponse {
  headers?: Record<string, { schema: JsonSchema }>;
  content?: Record<string, { schema: JsonSchema }>;
}

export interface Operation {
  id: string;
  profile: string;
  method: string;
  /** With `{name}` for each parameter. */
  path: string;
  requestSchema: JsonSchema | undefined;
  responses: Record<string, DeclaredResponse>;
}

interface WrittenOperation {
  operationId: string;
  "x-profile": string;
  requestBody?: Pick<DeclaredResponse, "content">;
  responses: Record<string, DeclaredResponse>;
}

interface WrittenDocument {
  paths: Record<string, Record<string, WrittenOperation>>;
  components: { schemas: Record<string, JsonSchema> };
}

const written: unknown = parse(readContract());
const document = inlineReferences(written) as WrittenDocument;

export const operations: Operation[] = Object.entries(document.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({
    id: operation.operationId,
    profile: operation["x-profile"],
    method: method.toUpperCase(),
    path,
    requestSchema: operation.requestBody?.content?.["application/json"]?.schema,
    responses: operation.responses,
  })),
);

export function operationNamed(id: string): Operation {
  const operation = operations.find((candidate) => candidate.id === id);
  if (!operation) throw new Error(`The contract has no operation ${id}.`);
  return operation;
}

export function schemaNamed(name: string): JsonSchema {
  const schema = document.components.schemas[name];
  if (!schema) throw new Error(`The contract has no schema ${name}.`);
  return schema;
}

/** The contract's references are all local, and none is circular. */
function inlineReferences(node: unknown): unknown {
  if (Array.isArray(node)) return node.map(inlineReferences);
  if (typeof node !== "object" || node === null) return node;
  if ("$ref" in node) {
    const steps = String(node.$ref).split("/").slice(1);
    return inlineReferences(steps.reduce((at, step) => Reflect.get(Object(at), step), written));
  }
  const entries = Object.entries(node);
  return Object.fromEntries(entries.map(([key, value]) => [key, inlineReferences(value)]));
}
