import { randomUUID } from "node:crypto";
import { z } from "zod";
import { describeRefusal, type Entry, eventStream, type Protocol } from "./protocol.ts";

const item = z.object({
  type: z.string().optional(),
  role: z.string().optional(),
  content: z.array(z.object({ text: z.string().optional() })).nullish(),
  output: z.unknown().optional(),
});
const request = z.object({
  model: z.string(),
  input: z.array(item),
  tools: z.array(z.object({ name: z.string().optional() })).nullish(),
  text: z.unknown().optional(),
});

const USAGE = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
const ERROR_TYPES = {
  usage_limit: "usage_limit_reached",
  rate_limit: "rate_limit_exceeded",
  outage: "server_error",
  login: "invalid_api_key",
  bad_request: "invalid_request_error",
};

/** OpenAI's responses, which Codex speaks. */
export const responses: Protocol = {
  path: "/v1/responses",

  read(body) {
    const { model, input, tools, text: format } = request.parse(body);
    return {
      model,
      stream: true,
      entries: input.flatMap(entriesOf),
      tools: tools?.flatMap(({ name }) => name ?? []) ?? [],
      asksApproval: JSON.stringify(format ?? {}).includes('"outcome"'),
    };
  },

  answer(_request, { text, toolCall }) {
    const id = `resp_${randomUUID()}`;
    const events: object[] = [{ type: "response.created", response: { id } }];
    if (text !== "") {
      const said = { type: "message", id: `msg_${randomUUID()}`, role: "assistant", content: [] };
      const content = [{ type: "output_text", text }];
      events.push(
        { type: "response.output_item.added", item: said },
        { type: "response.output_text.delta", item_id: said.id, delta: text },
        { type: "response.output_item.done", item: { ...said, content } },
      );
    }
    if (toolCall) {
      const call = { name: toolCall.name, arguments: JSON.stringify(toolCall.input) };
      const item = { type: "function_call", call_id: `call_${randomUUID()}`, ...call };
      events.push({ type: "response.output_item.done", item });
    }
    return eventStream([...events, { type: "response.completed", response: { id, usage: USAGE } }]);
  },

  refuse(refusal) {
    const { status, message } = describeRefusal(refusal);
    const resets_at = "resetsAt" in refusal ? Math.ceil(refusal.resetsAt / 1000) : undefined;
    const error = { type: ERROR_TYPES[refusal.kind], message, resets_at };
    return Response.json({ error }, { status });
  },
};

function entriesOf({ type, role, content, output }: z.infer<typeof item>): Entry[] {
  if (type?.endsWith("_call_output")) return [{ from: "tool", text: JSON.stringify(output) }];
  if (role !== "user" && role !== "assistant") return [];
  const from = role === "user" ? "user" : "model";
  return (content ?? []).flatMap(({ text }) => (text === undefined ? [] : { from, text }));
}
