import type { z } from "zod";
import { childOf, knownKeys } from "./known-keys.ts";
import { nearest, type Problem, spell } from "./problem.ts";

type Issue = z.core.$ZodIssue;

const TYPE_NAMES: Record<string, string> = {
  string: "text (put it in quotes if it looks like a number)",
  number: "a number, without quotes or units",
  int: "a whole number",
  boolean: "true or false",
  array: "a list, such as [one, two]",
  object: "a map of keys and values",
  record: "a map of keys and values",
};

/** Puts what the schema found in `document` into words for the person who wrote it. */
export function explainIssue(issue: Issue, document: unknown): Problem[] {
  const { path } = issue;
  switch (issue.code) {
    case "unrecognized_keys":
      return issue.keys.map((key) => unknownKey(key, path, document));
    case "invalid_type": {
      const isMissing = path.reduce(childOf, document) === undefined;
      const fault = isMissing ? "is missing. It must be" : "must be";
      const type = TYPE_NAMES[issue.expected] ?? issue.expected;
      return [{ path, message: `${spell(path)} ${fault} ${type}.` }];
    }
    case "invalid_value":
      return [{ path, message: `${spell(path)} must be one of: ${issue.values.join(", ")}.` }];
    default:
      return [{ path, message: `${spell(path)}: ${issue.message.replace(/\.?$/, ".")}` }];
  }
}

function unknownKey(key: string, parent: Issue["path"], document: unknown): Problem {
  const place = parent.length === 0 ? "" : ` in ${spell(parent)}`;
  const suggestion = nearest(key, knownKeys(document, parent));
  const advice = suggestion === undefined ? "" : ` The nearest known key is "${suggestion}".`;
  return { path: [...parent, key], message: `unknown key "${key}"${place}.${advice}` };
}
