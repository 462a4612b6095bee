import type { Schemas } from "@homeward/sdk";
import { printableLine } from "../terminal/printable.ts";
import { table } from "../terminal/table.ts";

export type PermissionRequest = Schemas["PermissionRequest"];
type PermissionOption = PermissionRequest["options"][number];

const MAX_TITLE_LENGTH = 160;

/** "Always" has no short word, so that it is never chosen by habit. */
const WORDS: Record<PermissionOption["kind"], string> = {
  allow_once: "y",
  reject_once: "n",
  allow_always: "always",
  reject_always: "never",
};

/** Shows the whole call: the title is the agent's own summary, and can leave out what matters. */
export function describeRequest(request: PermissionRequest): string {
  const { toolCall, details } = request;
  const lines = details?.split("\n") ?? describeInput(toolCall.rawInput);
  const answers = [...answersTo(request)].map(([word, { name }]) => [word, printableLine(name)]);
  return [
    `Permission needed: ${printableLine(toolCall.title ?? "a tool call").slice(0, MAX_TITLE_LENGTH)}`,
    ...lines.map((line) => `  │ ${line}`),
    ...table(answers).map((row) => `  ${row}`),
    howToAnswer(request),
  ].join("\n");
}

export function howToAnswer(request: PermissionRequest): string {
  const words = new Intl.ListFormat("en-GB", { type: "disjunction" });
  return `Answer ${words.format([...answersTo(request).keys()]) || "with /cancel"}.`;
}

export function chooseOption(
  request: PermissionRequest,
  answer: string,
): PermissionOption | undefined {
  const word = answer.trim().toLowerCase().replace(/\s+/g, " ");
  return answersTo(request).get(word.replace(/^yes\b/, "y").replace(/^no\b/, "n"));
}

/**
 * An answer goes by its kind, since the first option is "No" in one mode and "Always" in another.
 * The second of one kind is `always 2`.
 */
function answersTo({ options }: PermissionRequest): Map<string, PermissionOption> {
  return new Map(
    Object.entries(WORDS).flatMap(([kind, word]) =>
      options
        .filter((option) => option.kind === kind)
        .map((option, index) => [index === 0 ? word : `${word} ${index + 1}`, option] as const),
    ),
  );
}

/** For a daemon of an earlier release, which sends no `details`. */
function describeInput(input: unknown): string[] {
  if (typeof input !== "object" || input === null) return [];
  return Object.entries(input).flatMap(([name, value]) =>
    `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`.split("\n"),
  );
}
