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
  if (issue.code === "unrecognized_keys") {
    // A schema says itself why it does not take a key that another product has.
    const reasons = issue.message.split("\n");
    return issue.keys.map((key) => {
      const message = reasons.find((reason) => reason.startsWith(`"${key}" `));
      return message ? { path: [...path, key], message } : unknownKey(key, path, document);
    });
  }
  const isMissing = path.reduce(childOf, document) === undefined;
  const rule = ruleOf(issue);
  const fault = isMissing && issue.code !== "custom" ? `is missing. It ${rule}` : rule;
  return [{ path, message: `${spell(path)} ${fault}.` }];
}

/** The end of a sentence that begins with the key. */
function ruleOf(issue: Issue): string {
  // Our own messages are written so already, and the library's begin with a capital.
  if (/^[a-z]/.test(issue.message)) return issue.message;
  switch (issue.code) {
    case "invalid_type":
      return `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
    case "invalid_value":
      return `must be one of: ${issue.values.join(", ")}`;
    case "invalid_union":
      return "options" in issue && issue.options
        ? `must be one of: ${issue.options.join(", ")}`
        : "must be one word or number";
    case "too_small":
      return issue.origin === "number" ? `must be at least ${issue.minimum}` : "must not be empty";
    case "too_big":
      return `must be at most ${issue.maximum}`;
    default:
      return `is not valid (${issue.message})`;
  }
}

function unknownKey(key: string, parent: Issue["path"], document: unknown): Problem {
  const place = parent.length === 0 ? "" : ` in ${spell(parent)}`;
  const suggestion = nearest(key, knownKeys(document, parent));
  const advice = suggestion === undefined ? "" : ` The nearest known key is "${suggestion}".`;
  return { path: [...parent, key], message: `unknown key "${key}"${place}.${advice}` };
}
