import { setTimeout as sleep } from "node:timers/promises";
import {
  type AgentContext,
  RequestError,
  type SessionUpdate,
  type StopReason,
} from "@agentclientprotocol/sdk";
import type { AgentFolder } from "./agent-folder.ts";
import { type Step, withReply } from "./script.ts";
import { callShell } from "./shell-call.ts";

const GATE_POLL_MS = 20;
/** ACP's own code for a login, and the HTTP statuses that some agents pass on. */
const ERROR_CODES = { usage_limit: 429, outage: 503, login: -32000 };

export interface Turn {
  sessionId: string;
  cwd: string;
  folder: AgentFolder;
  client: AgentContext;
  signal: AbortSignal;
  report(update: SessionUpdate): Promise<void>;
}

export async function playTurn(turn: Turn, steps: Step[]): Promise<StopReason> {
  for (const step of withReply(steps)) {
    if (step.kind === "stop") return step.reason;
    await playStep(turn, step);
    if (turn.signal.aborted) return "cancelled";
  }
  return "end_turn";
}

async function playStep(turn: Turn, step: Exclude<Step, { kind: "stop" }>): Promise<void> {
  switch (step.kind) {
    case "reply":
      return turn.report({
        sessionUpdate: "agent_message_chunk",
        content: { type: "text", text: step.text },
      });
    case "hold":
      while (!turn.signal.aborted && !turn.folder.isReleased(step.gate)) await sleep(GATE_POLL_MS);
      return;
    case "fail":
      throw errorFor(step);
    case "exit":
      return process.exit(step.code);
    case "shell":
      return callShell(turn, step);
  }
}

function errorFor({ message, cause, resetsAt }: Extract<Step, { kind: "fail" }>): RequestError {
  if (cause === undefined) return RequestError.internalError(undefined, message);
  const reset = resetsAt === undefined ? "" : ` It resets at ${new Date(resetsAt).toISOString()}.`;
  return new RequestError(ERROR_CODES[cause], message + reset);
}
