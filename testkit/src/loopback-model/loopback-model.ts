import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { DEFAULT_REPLY, type Rule, type Step, stepsFor } from "../scripted-agent/script.ts";
import {
  type ChatRequest,
  chatRequestSchema,
  type ModelPrompt,
  readConversation,
} from "./chat-request.ts";
import { completionResponse } from "./completion.ts";

export type ModelStep =
  | Extract<Step, { kind: "reply" | "hold" | "fail" }>
  /** Calls Qwen Code's shell tool. Whether that needs permission is up to the agent. */
  | { kind: "shell"; command: string }
  | { kind: "tool"; name: string; input: unknown };

export interface LoopbackModel {
  /** Ends in `/v1`. Any API key and any model name will do. */
  baseUrl: string;
  /** Prompts that contain `text` take these steps. Others are answered with "Done.". */
  on(text: string, ...steps: ModelStep[]): void;
  release(gate: string): void;
  requests(): ChatRequest[];
  /** One entry for each turn that began: no tool results, and no side requests such as titles. */
  prompts(): ModelPrompt[];
  close(): Promise<void>;
}

/** Serves `POST /v1/chat/completions` on loopback, for an agent that needs a model. */
export async function startModel(): Promise<LoopbackModel> {
  const rules: Rule<ModelStep>[] = [];
  const requests: ChatRequest[] = [];
  const gates = new Map<string, PromiseWithResolvers<void>>();
  const gate = (name: string) => {
    const found = gates.get(name) ?? Promise.withResolvers<void>();
    gates.set(name, found);
    return found;
  };

  async function answer(request: ChatRequest): Promise<Response> {
    const { text: prompt, toolResults } = readConversation(request);
    const steps = isTurn(request) ? stepsFor(rules, prompt) : [];
    let text = "";
    for (const step of stepsAfter(toolResults, steps)) {
      if (step.kind === "hold") await gate(step.gate).promise;
      else if (step.kind === "reply") text += step.text;
      else if (step.kind === "fail") return refusal(step.message);
      else return completionResponse(request, { text, toolCall: toolCallOf(step) });
    }
    // Agents take an empty answer for a broken stream, and ask again.
    return completionResponse(request, { text: text || DEFAULT_REPLY.text });
  }

  const app = new Hono().post("/v1/chat/completions", async (context) => {
    const request = chatRequestSchema.safeParse(await context.req.json().catch(() => undefined));
    if (!request.success) return refusal("The body is not a chat completion request.");
    requests.push(request.data);
    return answer(request.data);
  });
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    on: (when, ...steps) => void rules.push({ when, steps }),
    release: (name) => gate(name).resolve(),
    requests: () => [...requests],
    prompts: () =>
      requests
        .filter(isTurn)
        .map(readConversation)
        .filter(({ toolResults }) => toolResults === 0)
        .map(({ text, history }) => ({ text, history })),
    async close(): Promise<void> {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

/** A coding agent offers its tools in a turn, and at most one when it wants a title or a summary. */
function isTurn({ tools }: ChatRequest): boolean {
  return (tools?.length ?? 0) > 1;
}

/** Each tool call ends one answer, and the agent asks again with its result. */
function stepsAfter(toolResults: number, steps: ModelStep[]): ModelStep[] {
  const starts = steps.flatMap(({ kind }, index) =>
    kind === "shell" || kind === "tool" ? index + 1 : [],
  );
  return steps.slice([0, ...starts][toolResults] ?? steps.length);
}

function toolCallOf(step: Extract<ModelStep, { kind: "shell" | "tool" }>): {
  name: string;
  input: unknown;
} {
  if (step.kind === "tool") return step;
  const input = { command: step.command, description: "Run a command", is_background: false };
  return { name: "run_shell_command", input };
}

/** A 400, because agents retry a 5xx for minutes. */
function refusal(message: string): Response {
  return Response.json({ error: { type: "invalid_request_error", message } }, { status: 400 });
}
