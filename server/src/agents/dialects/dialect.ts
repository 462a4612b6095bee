import type { ToolCallUpdate } from "@agentclientprotocol/sdk";

/** A tool call, with each of its updates laid over the earlier ones. */
export type ToolCall = ToolCallUpdate;

/** What an agent does outside any turn. */
export interface BackgroundWork {
  /** Commands that still run, by the agent's words for them. */
  tasks: readonly string[];
  /** It has been told that one has ended, and is not done with that yet. */
  isAnswering: boolean;
}

/** A command that an agent gave to a shell. */
export interface ShellCall {
  script: string;
  /** Where it ran, if the agent says. A relative path starts at the session's directory. */
  directory: string | undefined;
  output: string;
  /** It has ended, and nothing says that it failed. */
  succeeded: boolean;
  /** The agent reports a command that fails as failed, so `succeeded` is proof. */
  reportsFailure: boolean;
  /** The call returned while the command may still run. */
  background: boolean;
}

/** An agent's JSON-RPC error. */
export interface AgentError {
  code: number | undefined;
  data: unknown;
  /** Its message and its data, to search in. */
  text: string;
}

/** Why the agent could not use its model. */
export interface ModelFault {
  cause: "usage_limit" | "outage" | "login" | "no_output";
  /** When the limit ends, if the agent says. */
  resetsAt?: number | undefined;
}

/** The last that an agent sent in a turn that it reports as ended well. */
export interface LastUpdates {
  /** The last piece of its message, unless a tool call followed. */
  chunk: string | undefined;
  /** The piece before that one, likewise. */
  before?: string | undefined;
  /** The `_meta` of the last `session_info_update` that had one. */
  info: unknown;
}

/** What a piece of a message carries beside its text. */
export interface ChunkMarks {
  messageId?: unknown;
  _meta?: unknown;
}

/**
 * ACP leaves much to each agent. A dialect reads one agent's way into the form that the rest of the
 * daemon knows. Each is the plain reading with what differs laid over it.
 */
export interface Dialect {
  /** Matches the name that the agent gives at `initialize`, or else the name of its command. */
  program: RegExp;
  /** Lays an update over what is known of its call, with the input in `rawInput`. */
  mergeToolCall(known: ToolCall | undefined, update: ToolCall): ToolCall;
  /** Nothing for a call of any other tool. */
  shellCall(call: ToolCall): ShellCall | undefined;
  /** Whether a restore failed because the conversation is gone for good. */
  isUnknownSession(error: AgentError): boolean;
  /** Its list of sessions leaves none out, so it tells what its error may not. */
  listsEverySession: boolean;
  /** Nothing for an error that is not known to be its model's. */
  modelFault(error: AgentError, now: number): ModelFault | undefined;
  /** For an agent that reports an error as if the model had said it. */
  errorInText(last: LastUpdates): string | undefined;
  /**
   * Whether a piece of a message is the program's own, such as a warning, and not its model's.
   * `answer` is the model's last piece, if it has begun to speak since its last tool call.
   */
  isNotice(text: string, chunk: ChunkMarks, answer?: ChunkMarks): boolean;
  /** For a mode in which it acts with no permission prompt: what it does, and what to do about it. */
  withoutAsking(mode: string, configOptions: ReadonlyMap<string, unknown>): string | undefined;
  /** For an agent that reports a change of mode as if the model had said it. */
  modeInText(chunk: string): string | undefined;
  /** The `_meta` of a new or restored session. */
  sessionMeta: Record<string, unknown> | undefined;
  /** What a notification of its own says of its work in the background. */
  backgroundIn(method: string, params: unknown): Partial<BackgroundWork> | undefined;
  /** A turn's tokens: as its answer gives them, or else the sum of what its updates give. */
  tokensInAnswer(answer: unknown): unknown;
  tokensInUpdate(update: { _meta?: unknown }): unknown;
  /** What a person runs to log in. */
  loginCommand: string | undefined;
}

/** A change to one file. A new file has nothing `before`. */
export interface Edit {
  path: string;
  before: string;
  after: string;
}

export function editsOf({ content }: ToolCall): Edit[] {
  return (content ?? [])
    .filter((block) => block.type === "diff")
    .map(({ path, oldText, newText }) => ({ path, before: oldText ?? "", after: newText }));
}

/** What a call shows to a person, apart from its edits. */
export function textOfContent({ content }: ToolCall): string {
  return (content ?? [])
    .flatMap((block) => firstText(fieldsOf(fieldsOf(block).content).text) ?? [])
    .join("\n");
}

/** A tool's input or output, or any other value that an agent may have made an object. */
export function fieldsOf(value: unknown): Readonly<Record<string, unknown>> {
  return typeof value === "object" && value !== null ? { ...value } : {};
}

/** The first of the values that is text. */
export function firstText(...values: unknown[]): string | undefined {
  return values.find((value) => typeof value === "string");
}
