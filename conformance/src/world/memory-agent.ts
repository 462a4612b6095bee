import {
  type Agent,
  type AgentListener,
  type AgentTransport,
  type LaunchRequest,
  ModelError,
} from "@homeward/server";
import {
  createGates,
  type Gates,
  PERMISSION_OPTIONS,
  type Rule,
  type ShellStep,
  type Step,
  stepsFor,
  withReply,
} from "@homeward/testkit/scripted-agent";
import type { AgentStandIn } from "../driver/agent-stand-in.ts";
import type { Life } from "./life.ts";

interface ReceivedPrompt {
  /** The daemon's id for the session. */
  sessionId: string | undefined;
  text: string;
  /** The conversation's earlier prompts. */
  history: string[];
  /** It met the fault that `failAll` had set. */
  metFault?: true;
}

/** A turn as its agent saw it: the branch that the checkout was on at its start and at its end. */
export interface AgentTurn {
  sessionId: string | undefined;
  text: string;
  beganOn: string;
  endedOn?: string;
}

export interface ShellCall {
  sessionId: string | undefined;
  toolCallId: string;
  /** Only if it asked. `dropped`: the request was cancelled, or its agent has ended. */
  permission?: "waiting" | "allowed" | "refused" | "dropped";
}

/** The scripted agent, played in memory. What it stores outlives the daemon, as an agent's files do. */
export interface MemoryAgent extends AgentStandIn {
  on(text: string, ...steps: Step[]): void;
  /** Until it is called with nothing, prompts that hold the text take this step, whatever the rules. */
  failAll(fault?: { when: string; step: Step }): void;
  prompts(): ReceivedPrompt[];
  turns(): AgentTurn[];
  shellCalls(): ShellCall[];
  /** Makes every restore fail: for good, or with an error that may pass. */
  refuseRestore(refusal: "missing" | "locked" | undefined): void;
  /** The sessions that have an agent running. */
  running(): (string | undefined)[];
  /** How many agents have been started so far. */
  launches(): number;
  /** The agent's own id for a session. */
  conversationOf(sessionId: string): string | undefined;
  /** Notes a prompt that entered the conversation in another program. */
  hearElsewhere(conversationId: string, text: string): void;
  watch(watcher: Watcher): void;
}

interface Watcher {
  /** May refuse the restore, by a throw. */
  loading(conversationId: string): void;
  prompted(conversationId: string, sessionId: string | undefined): void;
}

interface Memory {
  rules: Rule[];
  gate: Gates;
  conversations: Map<string, string[]>;
  prompts: ReceivedPrompt[];
  running: Map<LaunchRequest, Life>;
  launches: number;
  refusal: "missing" | "locked" | undefined;
  fault?: { when: string; step: Step } | undefined;
  turns: AgentTurn[];
  calls: Map<ShellCall, LaunchRequest>;
  branch(): string;
  bySession: Map<string | undefined, string>;
  watcher?: Watcher;
}

export function createMemoryAgent(
  branch: () => string,
): [MemoryAgent, (life: Life) => AgentTransport] {
  const memory: Memory = {
    rules: [],
    gate: createGates(),
    conversations: new Map(),
    prompts: [],
    running: new Map(),
    launches: 0,
    refusal: undefined,
    turns: [],
    calls: new Map(),
    branch,
    bySession: new Map(),
  };
  const agent: MemoryAgent = {
    on: (when, ...steps) => void memory.rules.push({ when, steps }),
    release: (name) => memory.gate(name).resolve(),
    failAll(fault): void {
      memory.fault = fault;
    },
    prompts: () => memory.prompts,
    turns: () => memory.turns,
    launches: () => memory.launches,
    shellCalls: () =>
      [...memory.calls].map(([call, request]) =>
        call.permission === "waiting" && (memory.running.get(request)?.isOver() ?? true)
          ? { ...call, permission: "dropped" }
          : call,
      ),
    conversationOf: (sessionId) => memory.bySession.get(sessionId),
    hearElsewhere(id, text) {
      const [sessionId] = [...memory.bySession].find(([, one]) => one === id) ?? [];
      const history = memory.conversations.get(id) ?? [];
      memory.prompts.push({ sessionId, text, history: [...history] });
      history.push(text);
    },
    watch: (watcher) => void Object.assign(memory, { watcher }),
    refuseRestore(refusal: Memory["refusal"]): void {
      memory.refusal = refusal;
    },
    running: () =>
      [...memory.running].filter(([, life]) => !life.isOver()).map(([{ sessionId }]) => sessionId),
  };
  const transportFor = (life: Life): AgentTransport => ({
    names: ["scripted"],
    launch: (request) => launch(memory, life, request),
    endLeftover: async () => {},
  });
  return [agent, transportFor];
}

function launch(memory: Memory, life: Life, request: LaunchRequest): Agent {
  memory.running.set(request, life);
  memory.launches += 1;
  let history: string[] = [];
  let interrupt = (): void => {};
  const isRunning = (): boolean => memory.running.has(request) && !life.isOver();

  function checkRunning(): void {
    if (!isRunning()) throw new Error("The agent has ended.");
  }

  async function prompt(texts: readonly string[]): Promise<{ stopReason: string }> {
    checkRunning();
    const text = texts.join("\n");
    const turn: AgentTurn = { sessionId: request.sessionId, text, beganOn: memory.branch() };
    memory.turns.push(turn);
    const answer = await takeTurn(text);
    turn.endedOn = memory.branch();
    return answer;
  }

  async function takeTurn(text: string): Promise<{ stopReason: string }> {
    const fault = memory.fault && text.includes(memory.fault.when) ? memory.fault.step : undefined;
    memory.prompts.push({
      sessionId: request.sessionId,
      text,
      history: [...history],
      ...(fault && { metFault: true }),
    });
    history.push(text);
    memory.watcher?.prompted(memory.bySession.get(request.sessionId) ?? "", request.sessionId);
    const interrupted = Promise.withResolvers<"cancelled">();
    interrupt = () => interrupted.resolve("cancelled");
    for (const step of fault ? [fault] : withReply(stepsFor(memory.rules, text))) {
      if (step.kind === "stop") return { stopReason: step.reason };
      const ending = await Promise.race([play(memory, request, step), interrupted.promise]);
      checkRunning();
      if (ending === "cancelled") return { stopReason: ending };
    }
    return { stopReason: "end_turn" };
  }

  return {
    describe: async () => ({ name: "scripted", canRestore: true, canList: false }),
    async create(): Promise<string> {
      const id = `conversation-${memory.conversations.size + 1}`;
      memory.conversations.set(id, history);
      memory.bySession.set(request.sessionId, id);
      return id;
    },
    async restore(id: string): ReturnType<Agent["restore"]> {
      if (memory.refusal === "locked") throw new Error("Another program holds this conversation.");
      memory.watcher?.loading(id);
      history = memory.conversations.get(id) ?? [];
      // Like Qwen Code, the agent stores nothing of a conversation until its first prompt.
      const isLost = memory.refusal === "missing" || history.length === 0;
      return isLost ? { outcome: "lost", cause: "No such session." } : { outcome: "restored" };
    },
    prompt,
    cancel: () => interrupt(),
    list: async () => [],
    async close(): Promise<void> {
      memory.running.delete(request);
      interrupt();
    },
  };
}

async function play(
  memory: Memory,
  request: LaunchRequest,
  step: Exclude<Step, { kind: "stop" }>,
): Promise<void> {
  const { listener } = request;
  switch (step.kind) {
    case "reply":
      return listener.update({
        sessionUpdate: "agent_message_chunk",
        content: { type: "text", text: step.text },
      });
    case "hold":
      return memory.gate(step.gate).promise;
    case "fail":
      if (step.cause === undefined) throw new Error(step.message);
      throw new ModelError(step.message, { cause: step.cause, resetsAt: step.resetsAt });
    case "exit":
      memory.running.delete(request);
      return listener.exited(`It exited with code ${step.code}.`);
    case "shell": {
      const call = { sessionId: request.sessionId, toolCallId: `call-${memory.calls.size + 1}` };
      memory.calls.set(call, request);
      return callShell(listener, call, step);
    }
  }
}

/** Nothing is run: the step's `result` is reported. */
async function callShell(listener: AgentListener, call: ShellCall, step: ShellStep): Promise<void> {
  const { toolCallId } = call;
  const { command, result = { output: "", exitCode: 0 } } = step;
  const toolCall = { toolCallId, title: command, kind: "execute", rawInput: { command } } as const;
  listener.update({ sessionUpdate: "tool_call", status: "in_progress", ...toolCall });
  if (step.ask) call.permission = "waiting";
  const answer = step.ask
    ? await listener.requestPermission({ toolCall, options: PERMISSION_OPTIONS })
    : undefined;
  const isRefused = answer?.outcome === "cancelled" || answer?.optionId === "cancel";
  if (answer?.outcome === "cancelled") call.permission = "dropped";
  else if (answer) call.permission = isRefused ? "refused" : "allowed";
  const status = isRefused || result.exitCode !== 0 ? "failed" : "completed";
  const rawOutput = isRefused ? undefined : result;
  listener.update({ sessionUpdate: "tool_call_update", toolCallId, status, rawOutput });
}
