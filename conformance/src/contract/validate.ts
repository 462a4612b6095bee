import { parseJson } from "@homeward/base";
import { Ajv2020 } from "ajv/dist/2020.js";
import formats from "ajv-formats";
import type { DeclaredResponse, JsonSchema, Operation } from "./document.ts";

/** The contract says that these are always worth repeating later. */
const RETRYABLE_STATUSES = [429, 503];

const ajv = new Ajv2020({ strict: false });
formats.default(ajv);

export interface AnswerHead {
  status: number;
  /** Names are in lower case. */
  headers: Record<string, string | string[] | undefined>;
}

/** How a value departs from a schema, if it does. */
export function schemaFault(schema: JsonSchema, value: unknown, name: string): string | undefined {
  if (ajv.validate(schema, value)) return undefined;
  const allowed: string[] | undefined = ajv.errors?.[0]?.params.allowedValues;
  return ajv.errorsText(ajv.errors, { dataVar: name }) + (allowed ? `: ${allowed.join(", ")}` : "");
}

/** How an answer departs from the contract, if it does. An event stream has no `text`. */
export function answerFault(
  operation: Operation,
  head: AnswerHead,
  text: string | undefined,
): string | undefined {
  const declared = operation.responses[head.status];
  if (!declared) return `the contract lists no status ${head.status} for it`;
  return headerFault(declared, head) ?? bodyFault(declared, head, text);
}

function headerFault(declared: DeclaredResponse, head: AnswerHead): string | undefined {
  if (RETRYABLE_STATUSES.includes(head.status) && !head.headers["retry-after"]) {
    return `a ${head.status} must carry Retry-After`;
  }
  for (const [name, { schema }] of Object.entries(declared.headers ?? {})) {
    const value = head.headers[name.toLowerCase()];
    const fault = value === undefined ? undefined : schemaFault(schema, value, name);
    if (fault) return fault;
  }
  return undefined;
}

function bodyFault(
  { content }: DeclaredResponse,
  head: AnswerHead,
  text: string | undefined,
): string | undefined {
  if (!content) return undefined;
  const [mediaType = ""] = String(head.headers["content-type"] ?? "missing").split(";");
  const schema = content[mediaType.trim().toLowerCase()]?.schema;
  if (!schema) {
    return `the content type of a ${head.status} must be ${Object.keys(content)}, and is ${mediaType}`;
  }
  if (text === undefined) return undefined;
  const body = parseJson(text);
  return body === undefined ? "the body is not JSON" : schemaFault(schema, body, "body");
}
