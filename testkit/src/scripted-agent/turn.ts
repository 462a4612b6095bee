import { setTimeout as sleep } from "node:timers/promises";
import { type AgentContext, RequestError, type SessionUpdate } from "@agentclientprotocol/sdk";
import type { AgentFolder } from "./agent-folder.ts";
import type { Step } from "./script.ts";
import { callShell } from "./shell-call.ts";

const GATE_POLL_MS = 20;

export interface Turn {
  sessionId: string;
  cwd: string;
  folder: AgentFolder;
  client: AgentContext;
  signal: AbortSignal;
  report(update: SessionUpdate): Promise<void>;
}

export async function playTurn(turn: Turn, steps: Step[]): Promise<"end_turn" | "cancelled"> {
  for (const step of steps) {
    await playStep(turn, step);
    if (turn.signal.aborted) return "cancelled";
  }
  return "end_turn";
}

async function playStep(turn: Turn, step: Step): Promise<void> {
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
      throw RequestError.internalError(undefined, step.message);
    case "exit":
      return process.exit(step.code);
    case "shell":
      return callShell(turn, step);
  }
}
