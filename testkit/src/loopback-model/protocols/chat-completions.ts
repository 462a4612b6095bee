import { randomUUID } from "node:crypto";
import { z } from "zod";
import { describeRefusal, type Entry, eventStream, type Protocol } from "./protocol.ts";

const message = z.object({
  role: z.string(),
  content: z.union([z.string(), z.array(z.object({ text: z.string().optional() }))]).nullish(),
});
const request = z.object({
  model: z.string(),
  stream: z.boolean().nullish(),
  messages: z.array(message),
  tools: z.array(z.object({ function: z.object({ name: z.string() }).optional() })).nullish(),
});

const USAGE = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
const ERROR_TYPES = {
  usage_limit: "insufficient_quota",
  rate_limit: "rate_limit_exceeded",
  outage: "server_error",
  login: "invalid_api_key",
  bad_request: "invalid_request_error",
};

/** OpenAI's chat completions, which Qwen Code, opencode and Copilot speak. */
export const chatCompletions: Protocol = {
  path: "/v1/chat/completions",

  read(body) {
    const { model, stream, messages, tools } = request.parse(body);
    return {
      model,
      stream: stream ?? false,
      entries: messages.flatMap(entriesOf),
      tools: tools?.flatMap((tool) => tool.function?.name ?? []) ?? [],
    };
  },

  answer({ model, stream }, { text, toolCall }) {
    const head = { id: `chatcmpl-${randomUUID()}`, created: 0, model };
    const call = toolCall && { name: toolCall.name, arguments: JSON.stringify(toolCall.input) };
    const tool_calls = call && [
      { index: 0, id: `call_${randomUUID()}`, type: "function", function: call },
    ];
    const said = { role: "assistant", content: text, tool_calls };
    const finish_reason = toolCall ? "tool_calls" : "stop";
    if (!stream) {
      const choices = [{ index: 0, message: said, finish_reason }];
      return Response.json({ ...head, object: "chat.completion", choices, usage: USAGE });
    }
    const chunks = [
      { choices: [{ index: 0, delta: said, finish_reason: null }] },
      { choices: [{ index: 0, delta: {}, finish_reason }], usage: USAGE },
    ].map((chunk) => ({ ...head, object: "chat.completion.chunk", ...chunk }));
    return eventStream([...chunks, "[DONE]"]);
  },

  refuse(refusal) {
    const { status, message: plain } = describeRefusal(refusal);
    // Qwen Code knows a spent quota by these words, and otherwise tries again for minutes.
    const message =
      refusal.kind === "usage_limit"
        ? `Your quota is exhausted. It will reset at ${new Date(refusal.resetsAt).toISOString()}.`
        : plain;
    const type = ERROR_TYPES[refusal.kind];
    // Agents try again for minutes. This makes them spend their tries at once.
    const headers = { "retry-after-ms": "1", "retry-after": "0" };
    return Response.json({ error: { type, code: type, message } }, { status, headers });
  },
};

function entriesOf({ role, content }: z.infer<typeof message>): Entry[] {
  const texts =
    typeof content === "string" ? [content] : (content ?? []).flatMap(({ text }) => text ?? []);
  if (role === "tool") return [{ from: "tool", text: texts.join("\n") }];
  if (role === "user") return texts.map((text) => ({ from: "user", text }));
  return role === "assistant" ? texts.map((text) => ({ from: "model", text })) : [];
}
