import type { Dialect, ShellCall, ToolCall } from "../agents/dialects/dialect.ts";
import { MAX_OPEN_CALL_CHARACTERS, MAX_OPEN_TOOL_CALLS } from "../limits.ts";

export interface HeardCall {
  /** All that the agent has said of it so far. */
  call: ToolCall;
  shell: ShellCall | undefined;
  startedAt: number;
  ended: boolean;
}

export interface OpenCalls {
  hear(update: ToolCall, now: number): HeardCall;
}

/** An agent reports a tool call in pieces. This puts those of one turn together. */
export function createOpenCalls(dialect: Dialect): OpenCalls {
  const open = new Map<string, { call: ToolCall; startedAt: number; size: number }>();

  function hear(update: ToolCall, now: number): HeardCall {
    const known = open.get(update.toolCallId);
    const call = dialect.mergeToolCall(known?.call, update);
    const ended = call.status === "completed" || call.status === "failed";
    const startedAt = known?.startedAt ?? now;
    if (ended) open.delete(call.toolCallId);
    else open.set(call.toolCallId, { call, startedAt, size: JSON.stringify(call).length });
    dropOldest();
    return { call, shell: dialect.shellCall(call), startedAt, ended };
  }

  /** An agent that never ends its calls must not fill our memory, by their number or their size. */
  function dropOldest(): void {
    let total = open.values().reduce((sum, { size }) => sum + size, 0);
    for (const [id, { size }] of open) {
      if (open.size <= MAX_OPEN_TOOL_CALLS && total <= MAX_OPEN_CALL_CHARACTERS) return;
      open.delete(id);
      total -= size;
    }
  }

  return { hear };
}
