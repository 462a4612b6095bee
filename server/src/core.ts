import { type Clock, type Database, type Log, migrate } from "@homeward/base";
import { type AgentPool, createAgentPool } from "./agents/agent-pool.ts";
import { createProcessStore } from "./agents/process-store.ts";
import { createToolCallStore, type ToolCallStore } from "./attribution/tool-call-store.ts";
import type { Automation } from "./automation/automation.ts";
import { type BindingStore, createBindingStore } from "./bindings/binding-store.ts";
import { type Catalog, createCatalog } from "./catalog/catalog.ts";
import { NO_HOOKS, type SessionHooks } from "./hooks.ts";
import { DEFAULT_MAX_LIVE_SESSIONS, DEFAULT_MAX_PENDING_TURNS } from "./limits.ts";
import type { DaemonOptions } from "./options.ts";
import type { Agent, AgentTransport, Directories } from "./ports.ts";
import type { LiveSession } from "./sessions/live-session.ts";
import { createSessionStore, type SessionStore } from "./sessions/session-store.ts";
import { createGroupCommit, type GroupCommit } from "./store/group-commit.ts";
import { MIGRATIONS } from "./store/migrations.ts";
import { createWriteBehind, type WriteBehind } from "./store/write-behind.ts";
import { createReaders, type Readers } from "./transcript/readers.ts";
import { createTranscriptStore, type TranscriptStore } from "./transcript/transcript-store.ts";
import { createKeyStore, type KeyStore } from "./turns/key-store.ts";
import { createTurnStore, type TurnStore } from "./turns/turn-store.ts";
import { createWorkspaceStore } from "./workspaces/workspace-store.ts";
import { createWorkspaces, type Workspaces } from "./workspaces/workspaces.ts";

/** All the state of one daemon. The daemon's behaviour is functions that take it first. */
export interface Core {
  readonly clock: Clock;
  readonly newId: () => string;
  readonly log: Log;
  readonly defer: (work: () => void) => void;
  readonly agents: AgentTransport;
  readonly directories: Directories;

  readonly relayCredential: string;
  readonly defaultAgent: string | undefined;
  readonly maxPendingTurns: number;
  readonly features: readonly string[];

  readonly database: Database;
  readonly groupCommit: GroupCommit;
  readonly writeBehind: WriteBehind;
  readonly sessions: SessionStore;
  readonly turns: TurnStore;
  readonly keys: KeyStore;
  readonly transcript: TranscriptStore;
  readonly bindings: BindingStore;
  readonly toolCalls: ToolCallStore;

  readonly workspaces: Workspaces;
  readonly catalog: Catalog;
  readonly readers: Readers;
  readonly pool: AgentPool;
  readonly live: Map<string, LiveSession>;
  /** The agents that belong to no session, while they are being asked something. */
  readonly consulted: Set<Agent>;
  automation?: Automation;
  hooks: SessionHooks;
  stopping: boolean;
}

export function createCore(options: DaemonOptions): Core {
  const { clock, newId, log, agents, directories } = options;
  const defer = options.defer ?? setImmediate;
  const database = migrate(options.connection, MIGRATIONS);
  const catalog = createCatalog();
  const readers = createReaders();
  const transcript = createTranscriptStore(database, clock, readers);
  const maxAgents = options.maxLiveSessions ?? DEFAULT_MAX_LIVE_SESSIONS;
  return {
    clock,
    newId,
    log,
    defer,
    agents,
    directories,
    relayCredential: options.relayCredential,
    defaultAgent: options.defaultAgent ?? agents.names[0],
    maxPendingTurns: options.maxPendingTurns ?? DEFAULT_MAX_PENDING_TURNS,
    features: options.features ?? [],
    database,
    groupCommit: createGroupCommit(database, defer),
    writeBehind: createWriteBehind(database, clock, log),
    sessions: createSessionStore(database, clock, catalog),
    turns: createTurnStore(database, clock, catalog),
    keys: createKeyStore(database),
    transcript,
    bindings: createBindingStore({ database, clock, catalog, transcript }),
    toolCalls: createToolCallStore(database),
    workspaces: createWorkspaces(options.workspaces, createWorkspaceStore(database), directories),
    catalog,
    readers,
    pool: createAgentPool({ agents, clock, log, maxAgents, store: createProcessStore(database) }),
    live: new Map(),
    consulted: new Set(),
    hooks: NO_HOOKS,
    stopping: false,
  };
}
