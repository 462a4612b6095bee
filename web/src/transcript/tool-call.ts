import { recordOf, recordsOf, stringOf } from "./fields.ts";

const STATUSES = ["pending", "in_progress", "completed", "failed"] as const;
const KINDS = ["read", "edit", "delete", "move", "search", "execute", "fetch", "other"] as const;
/** None of these can hold a script, or load anything. */
const IMAGE_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"];

/** `unfinished`: its turn has ended, and the agent never said what came of it. */
export type StepStatus = (typeof STATUSES)[number] | "unfinished";

export interface Edit {
  path: string;
  before: string;
  after: string;
  /** The daemon's own comparison, for a file that it could not keep whole. */
  patch?: string | undefined;
}

/** With no `url` it cannot be shown: the daemon cut it for its size, or its type is another. */
export interface Picture {
  url: string | undefined;
}

export interface ToolCall {
  kind: (typeof KINDS)[number];
  title: string;
  input: string;
  /** It may hold a terminal's escape codes. */
  output: string;
  exitCode: number | undefined;
  edits: Edit[];
  pictures: Picture[];
}

type Fields = Record<string, unknown>;

/** In ACP an update carries only what changed, and null means unchanged. */
export function mergeToolCall(known: Fields, update: Fields): Fields {
  const changed = Object.entries(update).filter(([, value]) => value !== null);
  const call = { ...known, ...Object.fromEntries(changed) };
  // The bridges of Codex and Claude Code send a command's output in pieces, beside the call.
  const { terminal_output_delta, terminal_output, terminal_exit } = recordOf(update._meta);
  const piece = terminal_output_delta ?? terminal_output;
  if (piece === undefined && terminal_exit === undefined) return call;
  const { output, exitCode } = recordOf(known.terminal);
  const terminal = {
    output: stringOf(output) + stringOf(recordOf(piece).data),
    exitCode: recordOf(terminal_exit).exit_code ?? exitCode,
  };
  return { ...call, terminal };
}

/** `fields` are those of an ACP tool call, with its updates merged. */
export function readToolCall(fields: Fields): ToolCall {
  const parts = recordsOf(fields.content);
  const blocks = parts.map(({ content }) => recordOf(content));
  const edits = parts.filter(({ type }) => type === "diff").map(readEdit);
  const pictures = blocks.filter(({ type }) => type === "image").map(readPicture);
  const result = recordOf(fields.terminal ?? fields.rawOutput);
  const said =
    stringOf(recordOf(fields.terminal).output) || textOf(blocks) || stringOf(result.output);
  const isShown = said !== "" || edits.length + pictures.length > 0;
  return {
    kind: KINDS.find((kind) => kind === fields.kind) ?? "other",
    title: asItRuns(stringOf(fields.title)),
    input: asItRuns(describe(fields.rawInput)),
    output: isShown ? said : describe(fields.rawOutput),
    exitCode: typeof result.exitCode === "number" ? result.exitCode : undefined,
    edits,
    pictures,
  };
}

export function readPicture({ mimeType, data }: Fields): Picture {
  const type = IMAGE_TYPES.find((known) => known === mimeType);
  const isWhole = stringOf(data) !== "" && !/[^\w+/=\s]/.test(stringOf(data));
  return { url: type && isWhole ? `data:${type};base64,${data}` : undefined };
}

export function statusOf(value: unknown): StepStatus {
  return STATUSES.find((status) => status === value) ?? "pending";
}

/**
 * A direction override, a control character or an unseen one would let a command read as another.
 * The two joiners stay, since emoji and Persian are written with them.
 */
export function asItRuns(text: string): string {
  return text.replace(/(?!\r?\n|\t|\p{Join_Control})[\p{Cc}\p{Cf}]/gu, "\uFFFD");
}

function readEdit({ path, oldText, newText, patch }: Fields): Edit {
  return {
    path: asItRuns(stringOf(path)),
    before: stringOf(oldText),
    after: stringOf(newText),
    patch: stringOf(patch) || undefined,
  };
}

function textOf(blocks: Fields[]): string {
  return blocks
    .map(({ type, text, resource, uri }) =>
      type === "resource_link" ? stringOf(uri) : stringOf(text ?? recordOf(resource).text),
    )
    .filter(Boolean)
    .join("\n");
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
