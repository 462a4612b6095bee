import { parseDocument } from "yaml";
import { z } from "zod";

/** Throws an error that names the file, and the line or the key. An empty file is an empty map. */
export function parseYamlFile<Value>(schema: z.ZodType<Value>, text: string, path: string): Value {
  const document = parseDocument(text);
  const [syntaxError] = document.errors;
  if (syntaxError) throw new Error(`${path} is not valid YAML: ${syntaxError.message}`);
  const parsed = schema.safeParse(document.toJS() ?? {});
  if (parsed.success) return parsed.data;
  throw new Error(`${path} cannot be used:\n${z.prettifyError(parsed.error)}`);
}
