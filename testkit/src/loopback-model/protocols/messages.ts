import { randomUUID } from "node:crypto";
import { z } from "zod";
import { describeRefusal, type Entry, eventStream, type Protocol } from "./protocol.ts";

const block = z.object({
  type: z.string(),
  text: z.string().optional(),
  content: z.unknown().optional(),
});
const message = z.object({ role: z.string(), content: z.union([z.string(), z.array(block)]) });
const request = z.object({
  model: z.string(),
  stream: z.boolean().nullish(),
  messages: z.array(message),
  tools: z.array(z.object({ name: z.string() })).nullish(),
});

const USAGE = { input_tokens: 1, output_tokens: 1 };
const ERROR_TYPES = {
  usage_limit: "rate_limit_error",
  rate_limit: "rate_limit_error",
  outage: "api_error",
  login: "authentication_error",
  bad_request: "invalid_request_error",
};

/** Anthropic's messages, which Claude Code speaks. */
export const messages: Protocol = {
  path: "/v1/messages",

  read(body) {
    const { model, stream, messages, tools } = request.parse(body);
    return {
      model,
      stream: stream ?? false,
      entries: messages.flatMap(entriesOf),
      tools: tools?.map(({ name }) => name) ?? [],
    };
  },

  answer({ model, stream }, { text, toolCall }) {
    const head = { id: `msg_${randomUUID()}`, type: "message", role: "assistant", model };
    const stop_reason = toolCall ? "tool_use" : "end_turn";
    const blocks: { whole: object; empty: object; delta: object }[] = [];
    if (text !== "") {
      const empty = { type: "text", text: "" };
      blocks.push({ whole: { ...empty, text }, empty, delta: { type: "text_delta", text } });
    }
    if (toolCall) {
      const { name, input } = toolCall;
      const empty = { type: "tool_use", id: `toolu_${randomUUID()}`, name, input: {} };
      const delta = { type: "input_json_delta", partial_json: JSON.stringify(input) };
      blocks.push({ whole: { ...empty, input }, empty, delta });
    }
    if (!stream) {
      const content = blocks.map(({ whole }) => whole);
      return Response.json({ ...head, content, stop_reason, usage: USAGE });
    }
    return eventStream([
      { type: "message_start", message: { ...head, content: [], usage: USAGE } },
      ...blocks.flatMap(({ empty, delta }, index) => [
        { type: "content_block_start", index, content_block: empty },
        { type: "content_block_delta", index, delta },
        { type: "content_block_stop", index },
      ]),
      { type: "message_delta", delta: { stop_reason }, usage: USAGE },
      { type: "message_stop" },
    ]);
  },

  refuse(refusal) {
    const { status, message } = describeRefusal(refusal);
    const headers = new Headers({ "x-should-retry": "false" });
    if (refusal.kind === "usage_limit") {
      headers.set("anthropic-ratelimit-unified-status", "rejected");
      headers.set("anthropic-ratelimit-unified-representative-claim", "five_hour");
      headers.set("anthropic-ratelimit-unified-reset", `${Math.ceil(refusal.resetsAt / 1000)}`);
    }
    const error = { type: ERROR_TYPES[refusal.kind], message };
    return Response.json({ type: "error", error }, { status, headers });
  },
};

function entriesOf({ role, content }: z.infer<typeof message>): Entry[] {
  if (role !== "user" && role !== "assistant") return [];
  const from = role === "user" ? "user" : "model";
  if (typeof content === "string") return [{ from, text: content }];
  return content.flatMap(({ type, text, content: result }): Entry[] => {
    if (type === "tool_result") return [{ from: "tool", text: JSON.stringify(result ?? "") }];
    return text === undefined ? [] : [{ from, text }];
  });
}
