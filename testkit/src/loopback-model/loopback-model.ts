import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import {
  createGates,
  DEFAULT_REPLY,
  type Rule,
  type Step,
  stepsFor,
} from "../scripted-agent/script.ts";
import { isTurn, type ModelPrompt, readConversation } from "./conversation.ts";
import { chatCompletions } from "./protocols/chat-completions.ts";
import { generateContent } from "./protocols/generate-content.ts";
import { messages } from "./protocols/messages.ts";
import type { Answer, ModelRequest, Refusal } from "./protocols/protocol.ts";
import { responses } from "./protocols/responses.ts";
import { type ToolStep, toolCallFor } from "./tool-calls.ts";

const PROTOCOLS = [chatCompletions, messages, responses, generateContent];

type ModelStep = Extract<Step, { kind: "reply" | "hold" | "fail" }> | ToolStep;

/** `empty` is a well-formed answer with nothing in it. */
type ModelFault = Refusal | { kind: "empty" };

export interface LoopbackModel {
  /** Ends in `/v1`. Any API key and any model name will do. */
  baseUrl: string;
  /** Prompts that contain `text` take these steps. Others are answered with "Done.". */
  on(text: string, ...steps: ModelStep[]): void;
  release(gate: string): void;
  /** Every turn meets this fault, until `recover`. */
  fail(fault: ModelFault): void;
  recover(): void;
  /** All that it was asked, whether or not it answered. */
  requests(): ModelRequest[];
  /** One entry for each turn that it took up: none that met a fault, and no titles or the like. */
  prompts(): ModelPrompt[];
  /** It is also a proxy that lets nothing through. These are the addresses that it was asked for. */
  refused(): string[];
  close(): Promise<void>;
}

/** A scripted model on loopback, which speaks the protocol of every agent that has a preset. */
export async function startModel(): Promise<LoopbackModel> {
  const rules: Rule<ModelStep>[] = [];
  const requests: ModelRequest[] = [];
  const prompts: ModelPrompt[] = [];
  const gate = createGates();
  let fault: ModelFault | undefined;

  async function play(request: ModelRequest): Promise<Answer | Refusal> {
    requests.push(request);
    if (request.asksApproval) return { text: '{"outcome":"allow"}' };
    if (!isTurn(request)) return { text: DEFAULT_REPLY.text };
    if (fault) return fault.kind === "empty" ? { text: "" } : fault;

    const { toolResults, ...prompt } = readConversation(request);
    if (toolResults === 0) prompts.push(prompt);
    let text = "";
    for (const step of stepsAfter(toolResults, stepsFor(rules, prompt.text))) {
      if (step.kind === "hold") await gate(step.gate).promise;
      else if (step.kind === "reply") text += step.text;
      else if (step.kind === "fail") return badRequest(step.message);
      else {
        const toolCall = toolCallFor(step, request.tools);
        return toolCall ? { text, toolCall } : badRequest(`No tool on offer can ${step.kind}.`);
      }
    }
    // Agents take an empty answer for a broken stream, and ask again.
    return { text: text || DEFAULT_REPLY.text };
  }

  const app = new Hono();
  for (const protocol of PROTOCOLS) {
    app.post(protocol.path, async ({ req }) => {
      const request = await req
        .json()
        .then((body) => protocol.read(body, req.path))
        .catch(() => undefined);
      if (!request) return protocol.refuse(badRequest(`The body is not valid for ${req.path}.`));
      const played = await play(request);
      return "kind" in played ? protocol.refuse(played) : protocol.answer(request, played);
    });
  }
  const serve = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  const refused: string[] = [];
  const server = createServer((request, response) => {
    if (request.url?.startsWith("/")) return void serve(request, response);
    refused.push(request.url ?? "");
    response.writeHead(403).end();
  }).on("connect", ({ url = "" }, socket) => {
    refused.push(url);
    socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    on: (when, ...steps) => void rules.push({ when, steps }),
    release: (name) => gate(name).resolve(),
    fail(next): void {
      fault = next;
    },
    recover(): void {
      fault = undefined;
    },
    requests: () => [...requests],
    prompts: () => [...prompts],
    refused: () => [...refused],
    async close(): Promise<void> {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

/** Each tool call ends one answer, and the agent asks again with its result. */
function stepsAfter(toolResults: number, steps: ModelStep[]): ModelStep[] {
  const starts = steps.flatMap(({ kind }, index) =>
    ["shell", "read", "write", "tool"].includes(kind) ? index + 1 : [],
  );
  return steps.slice([0, ...starts][toolResults] ?? steps.length);
}

/** A 400, because agents retry a 5xx for minutes. */
function badRequest(message: string): Refusal {
  return { kind: "bad_request", message };
}
