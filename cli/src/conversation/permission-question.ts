import type { Schemas } from "@homeward/sdk";
import { printableLine } from "../terminal/printable.ts";

export type PermissionRequest = Schemas["PermissionRequest"];
type PermissionOption = PermissionRequest["options"][number];

/** "Always" has no short word, so that it is never chosen by habit. */
const KIND_BY_WORD: ReadonlyMap<string, PermissionOption["kind"]> = new Map([
  ["y", "allow_once"],
  ["yes", "allow_once"],
  ["n", "reject_once"],
  ["no", "reject_once"],
]);

/** Shows the whole input: the title is the agent's own summary, and can leave out what matters. */
export function describeRequest({ toolCall, options }: PermissionRequest): string {
  return [
    `Permission needed: ${printableLine(toolCall.title ?? "a tool call")}`,
    ...describeInput(toolCall.rawInput).map((line) => `  │ ${line}`),
    ...options.map(describeOption),
    "Answer with a number, or y or n.",
  ].join("\n");
}

export function chooseOption(
  { options }: PermissionRequest,
  answer: string,
): PermissionOption | undefined {
  const word = answer.trim().toLowerCase();
  if (/^\d+$/.test(word)) return options[Number(word) - 1];
  return options.find(({ kind }) => kind === KIND_BY_WORD.get(word));
}

function describeOption({ name, kind }: PermissionOption, index: number): string {
  const [word] = [...KIND_BY_WORD].find(([, meaning]) => meaning === kind) ?? [];
  return `  ${index + 1}. ${printableLine(name)}${word === undefined ? "" : ` (${word})`}`;
}

function describeInput(input: unknown): string[] {
  if (typeof input !== "object" || input === null) return [];
  return Object.entries(input).flatMap(([name, value]) =>
    `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`.split("\n"),
  );
}
