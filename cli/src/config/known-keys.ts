import type { z } from "zod";
import type { KeyPath } from "./problem.ts";
import { configJsonSchema } from "./schema.ts";

type Schema = z.core.JSONSchema.JSONSchema;

/** The keys that the config file may have in the map at `path` of `document`. */
export function knownKeys(document: unknown, path: KeyPath): string[] {
  let value = document;
  let schemas = alternatives(configJsonSchema(), value);
  for (const key of path) {
    value = childOf(value, key);
    schemas = schemas.flatMap((schema) => alternatives(schemaOfChild(schema, key), value));
  }
  return schemas.flatMap((schema) => Object.keys(schema.properties ?? {}));
}

export function childOf(value: unknown, key: PropertyKey): unknown {
  return typeof value === "object" && value !== null ? Reflect.get(value, key) : undefined;
}

function schemaOfChild(schema: Schema, key: PropertyKey): unknown {
  if (typeof key === "number") return schema.items;
  return childOf(schema.properties, key) ?? schema.additionalProperties;
}

/** Opens up unions, keeping of the channels' only the one of this value's `type`. */
function alternatives(candidate: unknown, value: unknown): Schema[] {
  if (typeof candidate !== "object" || candidate === null) return [];
  const schema = candidate as Schema;
  const options = schema.oneOf ?? schema.anyOf;
  if (options !== undefined) return options.flatMap((option) => alternatives(option, value));
  const { const: only, enum: types = [only] } = (schema.properties?.type ?? {}) as Schema;
  return types.some((type) => type === undefined || type === childOf(value, "type"))
    ? [schema]
    : [];
}
