import { z } from "zod";

const content = z.union([z.string(), z.array(z.looseObject({ text: z.string().optional() }))]);
const message = z.looseObject({ role: z.string(), content: content.nullish() });

export const chatRequestSchema = z.looseObject({
  model: z.string(),
  stream: z.boolean().nullish(),
  messages: z.array(message),
  tools: z.array(z.unknown()).nullish(),
});

export type ChatRequest = z.infer<typeof chatRequestSchema>;

export interface ModelPrompt {
  text: string;
  /** The user's earlier messages in the same conversation. */
  history: string[];
}

/** Where a conversation stands: its latest prompt, and how many tool calls have answered it. */
export function readConversation({ messages }: ChatRequest): ModelPrompt & { toolResults: number } {
  const sincePrompt = messages.slice(messages.findLastIndex(({ role }) => role === "user"));
  // An agent joins a prompt that was cut short with the next, as two parts of one message.
  const texts = messages.filter(({ role }) => role === "user").flatMap(textsOf);
  return {
    text: texts.at(-1) ?? "",
    history: texts.slice(0, -1),
    toolResults: sincePrompt.filter(({ role }) => role === "tool").length,
  };
}

function textsOf({ content }: z.infer<typeof message>): string[] {
  if (typeof content === "string") return [content];
  return content?.flatMap((part) => part.text ?? []) ?? [];
}
