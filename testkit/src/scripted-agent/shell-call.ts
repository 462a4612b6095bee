import { exec } from "node:child_process";
import { randomUUID } from "node:crypto";
import type { PermissionOption, ToolCallUpdate } from "@agentclientprotocol/sdk";
import type { ShellStep } from "./script.ts";
import type { Turn } from "./turn.ts";

const OPTIONS: PermissionOption[] = [
  { optionId: "proceed_always", name: "Always allow", kind: "allow_always" },
  { optionId: "proceed_once", name: "Allow", kind: "allow_once" },
  { optionId: "cancel", name: "Reject", kind: "reject_once" },
];

/**
 * Reports a shell call in the pieces that Qwen Code sends: the first has no input, the command comes
 * in the permission request or else in a progress update, and the last has only the output.
 */
export async function callShell(turn: Turn, step: ShellStep): Promise<void> {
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
    options: OPTIONS,
  });
  const choice = outcome.outcome === "selected" ? { optionId: outcome.optionId } : {};
  turn.folder.record({ kind: "permission", sessionId, command, ...choice });
  return OPTIONS.some(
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
