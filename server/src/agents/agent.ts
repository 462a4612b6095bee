import type {
  RequestPermissionOutcome,
  RequestPermissionRequest,
  SessionInfo,
  SessionUpdate,
} from "@agentclientprotocol/sdk";
import type { BackgroundWork, Dialect, ModelFault } from "./dialects/dialect.ts";

export type AgentUpdate = SessionUpdate;
export type PermissionRequest = Pick<RequestPermissionRequest, "toolCall" | "options">;
export type PermissionOutcome = RequestPermissionOutcome;

/** How the daemon reaches coding agents. It sits above JSON-RPC, so it can be played in memory. */
export interface AgentTransport {
  /** The agents that can be launched. */
  readonly names: readonly string[];
  /** Whether its command can be found. Left out, all can. */
  isInstalled?(name: string): boolean;
  /** Returns at once. If the agent cannot start, its first call is rejected with the cause. */
  launch(request: LaunchRequest): Agent;
  /** Ends an agent that outlived a killed daemon, unless its id has passed to another process. */
  endLeftover(process: AgentProcess): Promise<void>;
}

export interface LaunchRequest {
  name: string;
  cwd: string;
  /** The daemon's session, where there is one. */
  sessionId?: string;
  /** Put into effect whenever a conversation is begun or restored. */
  choice?: Choice | undefined;
  listener: AgentListener;
}

export interface AgentListener {
  /** New activity only: history that the agent replays while it restores is left out. */
  update(update: AgentUpdate): void;
  requestPermission(request: PermissionRequest): Promise<PermissionOutcome>;
  /** The agent ended, and not because of `close`. */
  exited(cause: string): void;
}

/** One agent process, which holds at most one conversation. Calls reject once it has ended. */
export interface Agent {
  readonly process?: AgentProcess | undefined;
  /** How to read what it reports, once it has answered any call. Left out, it is plain ACP. */
  readonly dialect?: Dialect | undefined;
  describe(): Promise<AgentDescription>;
  /** Begins a conversation, and returns the agent's own id for it. */
  create(): Promise<string>;
  restore(agentSessionId: string): Promise<RestoreResult>;
  /** Runs one turn, given as blocks of text, to its end. */
  prompt(texts: readonly string[]): Promise<PromptResult>;
  /** Whether it is logged in, without a call to its model. Rejects with a `ModelError` if not. */
  checkLogin?(): Promise<"confirmed" | "not-refused">;
  /** Its mode and model, once it has a conversation. */
  settings?(): AgentSettings;
  /** Changes them. Like `create` and `restore`, it rejects with a `ChoiceError` if it is refused. */
  choose?(choice: Choice): Promise<void>;
  readonly background?: Background;
  /** Asks the running turn to stop. */
  cancel(): void;
  /** The conversations that the agent has stored for its directory. */
  list(): Promise<SessionInfo[]>;
  /** Ends the agent and whatever it started. It never rejects, and may be called again. */
  close(): Promise<void>;
}

/** Each by the agent's own name for it. */
export interface Choice {
  mode?: string | undefined;
  model?: string | undefined;
}

/** What is in effect, as far as the agent says. */
export interface AgentSettings extends Choice {
  /** What a person asked for, or changed in a turn. The rest is left to the agent. */
  chosen: Choice;
  /** What it does in this mode with no permission prompt. */
  warning?: string | undefined;
}

export class ChoiceError extends Error {}

export interface Background {
  read(): BackgroundWork;
  /** Rejects once the agent has ended. */
  nextChange(): Promise<void>;
}

export interface PromptResult {
  stopReason: string;
  metered?: Metered | undefined;
}

/** What an agent said, during one turn, of what it uses. */
export interface Metered {
  tokens?: number | undefined;
  /** A running total, which had reached `spentBefore` when the turn began, if this process knows. */
  spent?: { amount: number; currency: string } | undefined;
  spentBefore?: number | undefined;
}

/** Rejects any call of an agent that could not use its model. */
export class ModelError extends Error {
  readonly fault: ModelFault;
  readonly loginCommand: string | undefined;

  constructor(message: string, fault: ModelFault, loginCommand?: string) {
    super(message);
    this.fault = fault;
    this.loginCommand = loginCommand;
  }

  /** What happened to the agent of this name, and what to do if it takes a person. */
  explain(name: string): string {
    const words = this.message.trim().replace(/\.$/, "");
    switch (this.fault.cause) {
      case "usage_limit":
        return `The agent ${name} is at its usage limit (${words}).`;
      case "outage":
      case "no_output":
        return `The agent ${name} got no answer from its model (${words}).`;
      case "login":
        return `The agent ${name} is not logged in (${words}). Log in with ${this.loginCommand ? `\`${this.loginCommand}\`` : "its own program"}.`;
    }
  }
}

export interface AgentProcess {
  pid: number;
  /** Opaque. It tells this process from a later one with the same id. */
  startTime: string;
}

interface AgentDescription {
  name?: string | undefined;
  version?: string | undefined;
  canRestore: boolean;
  canList: boolean;
}

/** `lost` is permanent. A failure that may pass is a rejection instead. */
export type RestoreResult = { outcome: "restored" } | { outcome: "lost"; cause: string };
