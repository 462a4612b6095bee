import * as fc from "fast-check";
import type { JsonSchema } from "./document.ts";
import { schemaFault } from "./validate.ts";

const WRONG_TYPES = [0, -1, 1.5, true, "", "text", [], [null], {}];
const FORBIDDEN_TEXT = ["javascript:alert(1)", "https://conformance.invalid/a\nb", "UPPER case"];

type Fixed = Record<string, fc.Arbitrary<unknown>>;

/** Values that fit the schema. `fixed` gives the properties, by name, that a case must control. */
export function validValues<Value>(schema: JsonSchema, fixed: Fixed = {}): fc.Arbitrary<Value> {
  return fitting(schema, fixed) as fc.Arbitrary<Value>;
}

function fitting(schema: JsonSchema, fixed: Fixed): fc.Arbitrary<unknown> {
  if (schema.enum) return fc.constantFrom(...schema.enum);
  if (schema.type === "integer") return fc.integer({ min: schema.minimum ?? 0 });
  if (schema.type === "array" && schema.items) {
    return fc.array(fitting(schema.items, fixed), {
      minLength: schema.minItems ?? 0,
      maxLength: 3,
    });
  }
  if (schema.type === "string") {
    const { minLength = 0, maxLength = 40 } = schema;
    return fc.string({ unit: "binary", minLength, maxLength });
  }
  const properties = Object.entries(schema.properties ?? {}).map(
    ([name, property]) => [name, fixed[name] ?? fitting(property, fixed)] as const,
  );
  // Both sides must ignore fields that they do not know.
  const model = {
    ...Object.fromEntries(properties),
    "x-conformance": fc.jsonValue({ maxDepth: 1 }),
  };
  return fc.record<Record<string, unknown>>(model, { requiredKeys: schema.required ?? [] });
}

/** Values that differ from a valid `example` in one place, and that the schema refuses. */
export function invalidValues(schema: JsonSchema, example: unknown): fc.Arbitrary<unknown> {
  return damaged(schema, example).filter((value) => schemaFault(schema, value, "") !== undefined);
}

function damaged(schema: JsonSchema, value: unknown): fc.Arbitrary<unknown> {
  const { items, properties } = schema.oneOf?.[0] ?? schema;
  const replaced = fc.oneof(
    fc.constantFrom(...WRONG_TYPES, ...pastLimits(schema, value)),
    fc.jsonValue({ maxDepth: 1 }).filter((other) => other !== null),
  );
  if (items && Array.isArray(value)) {
    return fc.oneof(replaced, { weight: 2, arbitrary: fc.tuple(damaged(items, value[0])) });
  }
  const fields: Record<string, unknown> = Object(value);
  const inFields = Object.entries(properties ?? {})
    .filter(([name]) => name in fields)
    .map(([name, property]) =>
      fc
        .option(damaged(property, fields[name]), { nil: undefined })
        .map((field) => ({ ...fields, [name]: field })),
    );
  if (inFields.length === 0) return replaced;
  // An object with only optional fields is never replaced whole: a daemon may read that as `{}`.
  return schema.required || schema.oneOf
    ? fc.oneof(replaced, ...inFields, ...inFields)
    : fc.oneof(...inFields);
}

function pastLimits({ maxLength, maxItems, pattern }: JsonSchema, value: unknown): unknown[] {
  return [
    ...(maxLength ? [String(value).padEnd(maxLength + 1, "x")] : []),
    ...(maxItems ? [Array.from({ length: maxItems + 1 }, (_, index) => `${value}-${index}`)] : []),
    ...(pattern ? FORBIDDEN_TEXT : []),
  ];
}
