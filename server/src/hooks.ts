import type { ToolCallUpdate } from "@agentclientprotocol/sdk";
import type { Agent } from "./ports.ts";
import { Refusal } from "./refusal.ts";
import type { NewSession, Session, Worktree } from "./sessions/session.ts";

export interface WorktreeRequest {
  sessionId: string;
  workspaceCwd: string;
  worktree: { slug?: string };
}

/** What could not be read. */
export interface Unread {
  /** Sentences for people. Any makes the snapshot partial. */
  causes: string[];
  /** The sessions whose bindings are unknown, and which the snapshot therefore leaves out. */
  omit: ReadonlySet<string>;
}

/** Where features that need git, `gh` or the disk join a session's life. */
export interface SessionHooks {
  /** Names for `GET /capabilities`. */
  readonly features: readonly string[];
  start(): Promise<void>;
  stop(): Promise<void>;

  /** Makes the worktree of a session that asked for one, or throws a `Refusal`. */
  makeDirectory(request: WorktreeRequest): Promise<{ cwd: string; worktree: Worktree }>;
  sessionCreated(session: Session): Promise<void>;
  /** Also called when a session could not start after its directory was made. */
  sessionDeleted(session: NewSession): Promise<void>;

  /** Why a relayed turn may not run now. No agent is woken meanwhile. */
  holdReason(session: Session): Promise<string | undefined>;
  /** The reason as last seen. It is asked of every session in a list, so it does no I/O. */
  heldFor(sessionId: string): string | undefined;
  /** Whether another program has written to the conversation that the session's agent holds. */
  takenOver(session: Session): Promise<boolean>;
  /** The agent is up and has not touched the conversation. Asking it can reveal a reason to hold. */
  beforeRestore(session: Session, agent: Agent): Promise<void>;
  afterRestore(session: Session): void;

  turnStarted(session: Session, turn: { text: string; relayed: boolean }): void;
  /** Each piece of a tool call, from an update or a permission request. */
  toolCall(session: Session, update: ToolCallUpdate): void;
  /** Awaited before the turn reads as ended, and before the next one starts. */
  turnEnded(session: Session): Promise<void>;
  agentClosed(session: Session): void;

  /** Brings other sources of bindings up to date. */
  beforeSnapshot(): Promise<Unread>;
}

export const NO_HOOKS: SessionHooks = {
  features: [],
  async start() {},
  async stop() {},
  async makeDirectory() {
    throw new Refusal("worktree_failed", "This daemon makes no worktrees. Leave out `worktree`.");
  },
  async sessionCreated() {},
  async sessionDeleted() {},
  holdReason: async () => undefined,
  heldFor: () => undefined,
  takenOver: async () => false,
  async beforeRestore() {},
  afterRestore() {},
  turnStarted() {},
  toolCall() {},
  async turnEnded() {},
  agentClosed() {},
  beforeSnapshot: async () => ({ causes: [], omit: new Set() }),
};
