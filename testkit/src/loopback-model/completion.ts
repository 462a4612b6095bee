import { randomUUID } from "node:crypto";
import type { ChatRequest } from "./chat-request.ts";

export interface Answer {
  text: string;
  toolCall?: { name: string; input: unknown };
}

const USAGE = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };

/** Writes an answer in the format of OpenAI's chat completions, streamed if the request asks. */
export function completionResponse(request: ChatRequest, { text, toolCall }: Answer): Response {
  const head = { id: `chatcmpl-${randomUUID()}`, created: 0, model: request.model };
  const message = { role: "assistant", content: text, ...toolCallFields(toolCall) };
  const finish_reason = toolCall ? "tool_calls" : "stop";
  if (!request.stream) {
    const choices = [{ index: 0, message, finish_reason }];
    return Response.json({ ...head, object: "chat.completion", choices, usage: USAGE });
  }
  const frames = [
    { choices: [{ index: 0, delta: message, finish_reason: null }] },
    { choices: [{ index: 0, delta: {}, finish_reason }], usage: USAGE },
  ].map((chunk) => JSON.stringify({ ...head, object: "chat.completion.chunk", ...chunk }));
  const body = [...frames, "[DONE]"].map((frame) => `data: ${frame}\n\n`).join("");
  return new Response(body, { headers: { "content-type": "text/event-stream" } });
}

function toolCallFields(toolCall: Answer["toolCall"]): object {
  if (!toolCall) return {};
  const call = { name: toolCall.name, arguments: JSON.stringify(toolCall.input) };
  return {
    tool_calls: [{ index: 0, id: `call_${randomUUID()}`, type: "function", function: call }],
  };
}
