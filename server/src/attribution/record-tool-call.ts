import type { ToolCallUpdate } from "@agentclientprotocol/sdk";
import type { Core } from "../core.ts";
import { MAX_TOOL_CALL_CHARACTERS } from "../limits.ts";
import type { Turn } from "../turns/turn.ts";
import type { ToolCallPiece } from "./tool-call-store.ts";

export type ToolCallMoment = Exclude<ToolCallPiece["moment"], "ended">;

/** Keeps when a tool call ran and what it held, so that a comment can later be traced to it. */
export function recordToolCall(
  core: Core,
  turn: Turn,
  update: ToolCallUpdate,
  moment: ToolCallMoment,
): void {
  const ended = update.status === "completed" || update.status === "failed";
  const piece: ToolCallPiece = {
    sessionId: turn.sessionId,
    promptId: turn.id,
    id: clip(update.toolCallId),
    at: core.clock.now(),
    moment: ended ? "ended" : moment,
    input: textIn(update.rawInput),
    output: textIn([update.rawOutput, update.content]),
  };
  const size = piece.id.length + (piece.input?.length ?? 0) + (piece.output?.length ?? 0);
  core.writeBehind.add(size, () => core.toolCalls.record(piece));
}

/** Every string and number in a value, one to a line. Agents differ in where they put things. */
function textIn(value: unknown): string | undefined {
  const parts: string[] = [];
  JSON.stringify(value, (_key, part: unknown) => {
    if (typeof part === "string" || typeof part === "number") parts.push(String(part));
    return part;
  });
  return parts.length === 0 ? undefined : clip(parts.join("\n"));
}

/** A command starts with what it posts, and its output ends with the link to it. */
function clip(text: string): string {
  if (text.length <= MAX_TOOL_CALL_CHARACTERS) return text;
  const half = MAX_TOOL_CALL_CHARACTERS / 2;
  // Joining copies the two ends. A slice would keep the whole text in memory.
  return [text.slice(0, half), text.slice(-half)].join("\n");
}
