import { z } from "zod";
import { describeRefusal, type Entry, eventStream, type Protocol } from "./protocol.ts";

const part = z.object({ text: z.string().optional(), functionResponse: z.unknown().optional() });
const content = z.object({ role: z.string().optional(), parts: z.array(part).default([]) });
const declarations = z.array(z.object({ name: z.string() })).default([]);
const request = z.object({
  contents: z.array(content),
  tools: z.array(z.object({ functionDeclarations: declarations })).default([]),
});

const USAGE = { promptTokenCount: 1, candidatesTokenCount: 1, totalTokenCount: 2 };
const STATUSES = {
  usage_limit: "RESOURCE_EXHAUSTED",
  rate_limit: "RESOURCE_EXHAUSTED",
  outage: "UNAVAILABLE",
  login: "UNAUTHENTICATED",
  bad_request: "INVALID_ARGUMENT",
};
const DAILY_QUOTA = {
  "@type": "type.googleapis.com/google.rpc.QuotaFailure",
  violations: [{ quotaId: "GenerateRequestsPerDayPerProjectPerModel" }],
};

/** Google's content generation, which Gemini CLI speaks. */
export const generateContent: Protocol = {
  path: "/v1beta/models/:call",

  read(body, path) {
    const { contents, tools } = request.parse(body);
    const [, model = "", method] = /([^/]+):(\w+)$/.exec(path) ?? [];
    return {
      model,
      stream: method === "streamGenerateContent",
      entries: contents.flatMap(entriesOf),
      tools: tools.flatMap((tool) => tool.functionDeclarations.map(({ name }) => name)),
    };
  },

  answer({ stream }, { text, toolCall }) {
    const parts: object[] = text === "" ? [] : [{ text }];
    if (toolCall) parts.push({ functionCall: { name: toolCall.name, args: toolCall.input } });
    const candidates = [{ content: { role: "model", parts }, finishReason: "STOP" }];
    const whole = { candidates, usageMetadata: USAGE };
    return stream ? eventStream([whole]) : Response.json(whole);
  },

  refuse(refusal) {
    const { status: code, message } = describeRefusal(refusal);
    const details = refusal.kind === "usage_limit" ? [DAILY_QUOTA] : [];
    const error = { code, message, status: STATUSES[refusal.kind], details };
    return Response.json({ error }, { status: code });
  },
};

function entriesOf({ role, parts }: z.infer<typeof content>): Entry[] {
  return parts.flatMap(({ text, functionResponse }): Entry[] => {
    if (functionResponse) return [{ from: "tool", text: JSON.stringify(functionResponse) }];
    return text === undefined ? [] : [{ from: role === "model" ? "model" : "user", text }];
  });
}
