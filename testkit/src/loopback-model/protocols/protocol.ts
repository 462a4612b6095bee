/** What is common to every vendor's request. */
export interface ModelRequest {
  model: string;
  /** Every piece of text and every tool result in the conversation, oldest first. */
  entries: Entry[];
  /** The names of the tools on offer. */
  tools: string[];
  stream: boolean;
  /** The agent asks the model whether one of its own commands may run. */
  asksApproval?: boolean;
}

export interface Entry {
  from: "user" | "model" | "tool";
  text: string;
}

/** With no text and no tool call, it is an empty answer. */
export interface Answer {
  text: string;
  toolCall?: ToolCall;
}

export interface ToolCall {
  name: string;
  input: object;
}

export type Refusal =
  /** A subscription's quota is spent. `resetsAt` is in milliseconds since 1970. */
  | { kind: "usage_limit"; resetsAt: number }
  | { kind: "rate_limit" }
  | { kind: "outage" }
  | { kind: "login" }
  | { kind: "bad_request"; message: string };

/** One vendor's wire format. */
export interface Protocol {
  /** The route, in Hono's syntax. */
  path: string;
  /** Throws if the body is not of this protocol. */
  read(body: unknown, path: string): ModelRequest;
  answer(request: ModelRequest, answer: Answer): Response;
  refuse(refusal: Refusal): Response;
}

const REFUSALS = {
  usage_limit: { status: 429, message: "You have reached your usage limit." },
  rate_limit: { status: 429, message: "Too many requests." },
  outage: { status: 503, message: "The service is unavailable." },
  login: { status: 401, message: "The API key is not valid." },
};

export function describeRefusal(refusal: Refusal): { status: number; message: string } {
  if (refusal.kind === "bad_request") return { status: 400, message: refusal.message };
  return REFUSALS[refusal.kind];
}

/** Server-sent events. One that has a `type` is named by it. */
export function eventStream(events: (object | string)[]): Response {
  const frames = events.map((event) => {
    if (typeof event === "string") return `data: ${event}\n\n`;
    const name = "type" in event ? `event: ${event.type}\n` : "";
    return `${name}data: ${JSON.stringify(event)}\n\n`;
  });
  return new Response(frames.join(""), { headers: { "content-type": "text/event-stream" } });
}
