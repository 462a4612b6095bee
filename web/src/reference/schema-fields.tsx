import type { VNode } from "preact";
import { CodeBlock } from "../controls/scrollable.tsx";
import { Markdown } from "../markdown/markdown.tsx";
import { hrefOf } from "../routing/route.ts";
import { words } from "../words/language.ts";
import { nameOf, type Schema } from "./contract.ts";

const LIMITS = ["minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "pattern"];

/** What a schema holds: its fields, its alternatives, or its values and limits. */
export function SchemaFields({ schema }: { schema: Schema }): VNode {
  const { properties, required = [], oneOf = [], enum: values = [] } = schema.items ?? schema;
  const limits = LIMITS.filter((limit) => limit in schema).map(
    (limit) => `${limit} ${schema[limit]}`,
  );
  return (
    <>
      {values.length + limits.length > 0 && (
        <p class="values">
          {[...values, ...limits].map((value) => (
            <code key={value}>{value}</code>
          ))}
        </p>
      )}
      {properties && (
        <ul class="fields">
          {Object.entries(properties).map(([name, field]) => (
            <FieldRow key={name} name={name} schema={field} required={required.includes(name)} />
          ))}
        </ul>
      )}
      {oneOf.length > 0 && <p class="muted">{words.value.reference.oneOf}</p>}
      {oneOf.map((alternative, index) => (
        <SchemaFields key={index} schema={alternative} />
      ))}
    </>
  );
}

interface FieldRowProps {
  name: string;
  schema: Schema;
  required: boolean;
  /** For a parameter: path, query or header. */
  place?: string;
}

export function FieldRow({ name, schema, required, place }: FieldRowProps): VNode {
  return (
    <li>
      <p class="facts">
        <code class="field-name">{name}</code>
        <TypeName schema={schema} />
        {place && <span>{place}</span>}
        {required && <span class="required">{words.value.reference.required}</span>}
      </p>
      {schema.description && <Markdown text={schema.description} />}
      <SchemaFields schema={schema} />
    </li>
  );
}

export function TypeName({ schema }: { schema: Schema }): VNode {
  const { $ref, type } = schema.items ?? schema;
  const suffix = schema.items ? "[]" : "";
  if ($ref === undefined) return <span>{`${type ?? "object"}${suffix}`}</span>;
  return <a href={hrefOf({ view: "api", topic: nameOf($ref) })}>{`${nameOf($ref)}${suffix}`}</a>;
}

export function Example({ value }: { value: unknown }): VNode | null {
  if (value === undefined) return null;
  return (
    <figure>
      <figcaption>{words.value.reference.example}</figcaption>
      <CodeBlock text={JSON.stringify(value, null, 2)} />
    </figure>
  );
}
