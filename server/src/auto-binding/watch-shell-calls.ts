import type { Core } from "../core.ts";
import { MAX_OPEN_TOOL_CALLS } from "../limits.ts";
import type { Machine } from "../machine/machine.ts";
import type { Session } from "../sessions/session.ts";
import { boundedJson } from "../transcript/bounded-json.ts";
import { findCreateCommand } from "./create-command.ts";
import { wasCreatedByCall } from "./created-pr.ts";
import { mergeToolCall, readShellCall, type ToolCall } from "./shell-call.ts";

interface ShellCallWatch {
  /** Returns the lookup that it began, when this update ends a call. */
  hear(session: Session, update: ToolCall): Promise<void> | undefined;
  /** Drops the calls that a turn left unfinished. */
  forget(sessionId: string): void;
}

interface OpenCall {
  call: ToolCall;
  startedAt: number;
}

/** Binds the PR that an agent opens with `gh pr create`. */
export function watchShellCalls(core: Core, machine: Machine): ShellCallWatch {
  const openCalls = new Map<string, Map<string, OpenCall>>();

  function hear(session: Session, update: ToolCall): Promise<void> | undefined {
    const calls = openCalls.get(session.id) ?? new Map<string, OpenCall>();
    openCalls.set(session.id, calls);
    const known = calls.get(update.toolCallId);
    const call = mergeToolCall(known?.call, update);
    const startedAt = known?.startedAt ?? core.clock.now();
    if (call.status === "completed" || call.status === "failed") {
      calls.delete(call.toolCallId);
      return bindCreated(session, { call, startedAt });
    }
    // An agent that never ends its calls must not fill our memory, by their number or their size.
    const kept: ToolCall | null = JSON.parse(boundedJson(call) ?? "null");
    if (kept !== null) calls.set(kept.toolCallId, { call: kept, startedAt });
    if (calls.size > MAX_OPEN_TOOL_CALLS) calls.delete(calls.keys().next().value ?? "");
    return undefined;
  }

  async function bindCreated(session: Session, { call, startedAt }: OpenCall): Promise<void> {
    const shell = readShellCall(call, session.cwd);
    if (shell === undefined) return;
    const agentEnv = machine.agentEnv(session.agent);
    const create = findCreateCommand(shell.script, { cwd: shell.cwd, env: agentEnv });
    if (create === undefined) return;
    const pr = await machine.gh.currentPr({ cwd: create.cwd, env: { ...agentEnv, ...create.env } });
    const { decidesExit } = create;
    if (
      pr &&
      wasCreatedByCall({ pr, output: shell.output, callStartedAt: startedAt, decidesExit })
    ) {
      core.bindings.bind(session.id, [{ ...pr, source: "create" }], { automatic: true });
    }
  }

  return { hear, forget: (sessionId) => void openCalls.delete(sessionId) };
}
