import { recordOf, recordsOf, stringOf } from "./fields.ts";

const STATUSES = ["pending", "in_progress", "completed", "failed"] as const;
const KINDS = ["read", "edit", "delete", "move", "search", "execute", "fetch", "other"] as const;

export type StepStatus = (typeof STATUSES)[number];

export interface Edit {
  path: string;
  before: string;
  after: string;
}

export interface ToolCall {
  kind: (typeof KINDS)[number];
  title: string;
  status: StepStatus;
  input: string;
  output: string;
  edits: Edit[];
}

/** `fields` are those of an ACP tool call, with its updates applied. */
export function readToolCall(fields: Record<string, unknown>): ToolCall {
  const content = recordsOf(fields.content);
  const texts = content.map((part) => stringOf(recordOf(part.content).text)).filter(Boolean);
  return {
    kind: KINDS.find((kind) => kind === fields.kind) ?? "other",
    title: inTrueOrder(stringOf(fields.title)),
    status: statusOf(fields.status),
    input: inTrueOrder(describe(fields.rawInput)),
    output: content.length > 0 ? texts.join("\n") : describe(fields.rawOutput),
    edits: content
      .filter((part) => part.type === "diff")
      .map(({ path, oldText, newText }) => ({
        path: stringOf(path),
        before: stringOf(oldText),
        after: stringOf(newText),
      })),
  };
}

export function statusOf(value: unknown): StepStatus {
  return STATUSES.find((status) => status === value) ?? "pending";
}

/** A direction override would let a command read as another than the one that runs. */
function inTrueOrder(text: string): string {
  return text.replace(/\p{Bidi_Control}/gu, "\uFFFD");
}

/** A line for each field and none left out, since a person may be deciding whether to allow it. */
function describe(value: unknown): string {
  if (typeof value !== "object") return value === undefined ? "" : String(value);
  const entries = Object.entries(recordOf(value));
  const { command } = recordOf(value);
  if (entries.length === 1 && typeof command === "string") return command;
  return entries
    .map(([name, field]) => `${name}: ${typeof field === "string" ? field : JSON.stringify(field)}`)
    .join("\n");
}
