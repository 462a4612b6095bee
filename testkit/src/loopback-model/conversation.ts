import type { Entry, ModelRequest } from "./protocols/protocol.ts";

export interface ModelPrompt {
  text: string;
  /** The user's earlier messages in the same conversation. */
  history: string[];
}

/** What agents add to a conversation in the user's name. */
const AGENTS_OWN = /^\s*<(system-reminder|environment_context|session_context)>[\s\S]*<\/\1>\s*$/;
/** Claude Code begins a turn with this when work in the background has ended. */
const TASK_ENDED = "<task-notification>";
const COPILOT_STAMP = /^<current_datetime>.*<\/current_datetime>\s*/;

/** Where a conversation stands: its latest prompt, and how many tool calls have answered it. */
export function readConversation({ entries }: ModelRequest): ModelPrompt & { toolResults: number } {
  const isPrompt = ({ from, text }: Entry) =>
    from === "user" && (!AGENTS_OWN.test(text) || text.includes(TASK_ENDED));
  const texts = entries
    .filter(isPrompt)
    .map(({ text }) => text.replace(COPILOT_STAMP, "").trimEnd());
  const sincePrompt = entries.slice(entries.findLastIndex(isPrompt));
  return {
    text: texts.at(-1) ?? "",
    history: texts.slice(0, -1),
    toolResults: sincePrompt.filter(({ from }) => from === "tool").length,
  };
}

/** A coding agent offers its tools in a turn, and at most one when it wants a title or a summary. */
export function isTurn({ tools, asksApproval }: ModelRequest): boolean {
  return tools.length > 1 && !asksApproval;
}
