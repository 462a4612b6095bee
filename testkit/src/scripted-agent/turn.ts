import { exec } from "node:child_process";
import { randomUUID } from "node:crypto";
import {
  type AgentContext,
  RequestError,
  type SessionUpdate,
  type StopReason,
  type ToolCallUpdate,
} from "@agentclientprotocol/sdk";
import type { AgentFolder } from "./agent-folder.ts";
import { type AcpStep, PERMISSION_OPTIONS, type ShellStep, withReply } from "./script.ts";

/** ACP's own code for a login, and the HTTP statuses that some agents pass on. */
const ERROR_CODES = { usage_limit: 429, outage: 503, login: -32000 };

export interface Turn {
  sessionId: string;
  cwd: string;
  folder: AgentFolder;
  client: AgentContext;
  signal: AbortSignal;
  exit(code: number): void;
  report(update: SessionUpdate): Promise<void>;
}

export async function playTurn(turn: Turn, steps: AcpStep[]): Promise<StopReason> {
  for (const step of withReply(steps)) {
    if (step.kind === "stop") return step.reason;
    await playStep(turn, step);
    if (turn.signal.aborted) return "cancelled";
  }
  return "end_turn";
}

async function playStep(turn: Turn, step: Exclude<AcpStep, { kind: "stop" }>): Promise<void> {
  switch (step.kind) {
    case "reply":
      return turn.report({
        sessionUpdate: "agent_message_chunk",
        content: { type: "text", text: step.text },
      });
    case "report":
      return turn.report(step.update);
    case "ask":
      await isAllowed(turn, step.toolCall.title ?? "", step.toolCall);
      return;
    case "hold":
      return turn.folder.waitAt(step.gate, turn.signal);
    case "fail":
      throw errorFor(step);
    case "exit":
      return turn.exit(step.code);
    case "shell":
      return callShell(turn, step);
  }
}

function errorFor({ message, cause, resetsAt }: Extract<AcpStep, { kind: "fail" }>): RequestError {
  if (cause === undefined) return RequestError.internalError(undefined, message);
  const reset = resetsAt === undefined ? "" : ` It resets at ${new Date(resetsAt).toISOString()}.`;
  return new RequestError(ERROR_CODES[cause], message + reset);
}

/**
 * Reports a shell call in the pieces that Qwen Code sends: the first has no input, the command comes
 * in the permission request or else in a progress update, and the last has only the output.
 */
async function callShell(turn: Turn, step: ShellStep): Promise<void> {
  const toolCallId = randomUUID();
  const update = (fields: Omit<ToolCallUpdate, "toolCallId">) =>
    turn.report({ sessionUpdate: "tool_call_update", toolCallId, ...fields });
  const input = {
    title: step.command,
    kind: "execute",
    rawInput: { command: step.command },
  } as const;

  await turn.report({
    sessionUpdate: "tool_call",
    toolCallId,
    title: "Shell",
    kind: "execute",
    status: "pending",
    rawInput: {},
  });
  if (!step.ask) {
    await update({ status: "in_progress", ...input });
  } else if (!(await isAllowed(turn, step.command, { toolCallId, ...input }))) {
    return update({ status: "failed" });
  }
  const result = step.result ?? (await run(step.command, turn));
  await update({
    status: result.exitCode === 0 ? "completed" : "failed",
    content: [{ type: "content", content: { type: "text", text: result.output } }],
    rawOutput: result,
  });
}

async function isAllowed(turn: Turn, command: string, toolCall: ToolCallUpdate): Promise<boolean> {
  const { sessionId } = turn;
  const { outcome } = await turn.client.request("session/request_permission", {
    sessionId,
    toolCall,
    options: PERMISSION_OPTIONS,
  });
  const choice = outcome.outcome === "selected" ? { optionId: outcome.optionId } : {};
  turn.folder.record({ kind: "permission", sessionId, command, ...choice });
  return PERMISSION_OPTIONS.some(
    ({ optionId, kind }) => optionId === choice.optionId && kind !== "reject_once",
  );
}

function run(
  command: string,
  { cwd, signal }: Turn,
): Promise<{ output: string; exitCode: number }> {
  return new Promise((resolve) => {
    exec(command, { cwd, signal }, (error, stdout, stderr) => {
      const failureCode = typeof error?.code === "number" ? error.code : 1;
      resolve({ output: stdout + stderr, exitCode: error ? failureCode : 0 });
    });
  });
}
