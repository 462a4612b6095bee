/** The parts of OpenAPI that the contract uses. */
export interface Schema {
  $ref?: string;
  type?: string;
  description?: string;
  format?: string;
  enum?: string[];
  required?: string[];
  properties?: Record<string, Schema>;
  items?: Schema;
  oneOf?: Schema[];
  examples?: unknown[];
  [limit: string]: unknown;
}

interface Parameter {
  name: string;
  in: string;
  required?: boolean;
  description?: string;
  schema: Schema;
  example?: unknown;
}

export interface Body {
  description?: string;
  headers?: Record<string, unknown>;
  content?: Record<string, { schema: Schema; example?: unknown }>;
}

type Referable<Target> = Target | { $ref: string };

interface WrittenOperation {
  operationId: string;
  "x-profile": string;
  summary: string;
  description?: string;
  parameters?: Referable<Parameter>[];
  requestBody?: Body;
  responses: Record<string, Referable<Body>>;
}

interface Document {
  info: { title: string; version: string; summary: string; description: string };
  tags: { name: string; description: string }[];
  paths: Record<string, Record<string, WrittenOperation>>;
  components: {
    schemas: Record<string, Schema>;
    parameters: Record<string, Parameter>;
    responses: Record<string, Body>;
  };
}

export interface Operation extends Omit<WrittenOperation, "parameters" | "responses"> {
  method: string;
  path: string;
  parameters: Parameter[];
  responses: [status: string, body: Body][];
}

export interface Contract extends Pick<Document, "info" | "tags"> {
  operations: Operation[];
  schemas: Map<string, Schema>;
}

/** Shared parameters and responses are put in place. Schemas stay references, to become links. */
export function readContract({ info, tags, paths, components }: Document): Contract {
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(
      ([method, { parameters = [], responses, ...rest }]): Operation => ({
        ...rest,
        method: method.toUpperCase(),
        path,
        parameters: parameters.map((parameter) => resolve(parameter, components.parameters)),
        responses: Object.entries(responses).map(([status, response]) => [
          status,
          resolve(response, components.responses),
        ]),
      }),
    ),
  );
  return { info, tags, operations, schemas: new Map(Object.entries(components.schemas)) };
}

export function nameOf(reference: string): string {
  return reference.slice(reference.lastIndexOf("/") + 1);
}

function resolve<Target extends object>(
  value: Referable<Target>,
  all: Record<string, Target>,
): Target {
  if (!("$ref" in value)) return value;
  const target = all[nameOf(value.$ref)];
  if (target === undefined)
    throw new Error(`The contract refers to ${value.$ref}, which it lacks.`);
  return target;
}
