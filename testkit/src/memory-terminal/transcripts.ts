/** How one agent records each moment of a turn. The shapes are those of the real programs. */
interface TranscriptForm {
  queued(text: string): object[];
  prompt(text: string): object[];
  answer(text: string): object[];
  /** The model has begun, and calls its shell. */
  call(script: string, workdir: string | undefined): object[];
  compaction(summary: string): object[];
  interrupted(): object[];
  failure(message: string, status: number): object[];
}

const claude: TranscriptForm = {
  queued: (content) => [{ type: "queue-operation", operation: "enqueue", content }],
  prompt: (content) => [{ type: "user", message: { role: "user", content } }],
  answer: (text) => [
    { type: "assistant", message: { content: [{ type: "text", text }], stop_reason: "end_turn" } },
    { type: "system", subtype: "turn_duration" },
  ],
  call: (command) => [
    { type: "assistant", message: { content: [{ type: "tool_use", input: { command } }] } },
  ],
  compaction: (content) => [
    { type: "system", subtype: "compact_boundary" },
    { type: "user", isCompactSummary: true, message: { role: "user", content } },
  ],
  interrupted: () => claude.prompt("[Request interrupted by user]"),
  failure: (text, apiErrorStatus) => [
    {
      type: "assistant",
      message: { content: [{ type: "text", text }] },
      isApiErrorMessage: true,
      apiErrorStatus,
    },
  ],
};

const message = (role: string, text: string): object => ({
  type: "response_item",
  payload: { type: "message", role, content: [{ text }] },
});
const event = (payload: object): object => ({ type: "event_msg", payload });

const codex: TranscriptForm = {
  queued: () => [],
  prompt: (text) => [message("user", text)],
  answer: (text) => [message("assistant", text), event({ type: "task_complete" })],
  call: (cmd, workdir) => [
    {
      type: "response_item",
      payload: { type: "function_call", arguments: JSON.stringify({ cmd, workdir }) },
    },
  ],
  compaction: (summary) => [{ type: "compacted", payload: { message: summary } }],
  interrupted: () => [event({ type: "turn_aborted" })],
  failure: (text, status) => [
    event({ type: "task_complete", error: { message: `${status} ${text}` } }),
  ],
};

export const TRANSCRIPT_FORMS = { claude, codex };
