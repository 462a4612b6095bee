import type { Clock, Database, Log } from "@homeward/base";
import { type BindingStore, createBindingStore } from "./binding-store.ts";
import { type Catalog, createCatalog } from "./catalog.ts";
import { createGroupCommit, type GroupCommit } from "./group-commit.ts";
import { createHoldStore, type HoldStore } from "./hold-store.ts";
import { createKeyStore, type KeyStore } from "./key-store.ts";
import { createReaders, type Readers } from "./readers.ts";
import { createSessionStore, type SessionStore } from "./session-store.ts";
import { createTerminalStore, type TerminalStore } from "./terminal-store.ts";
import { createToolCallStore, type ToolCallStore } from "./tool-call-store.ts";
import { createTranscriptStore, type TranscriptStore } from "./transcript-store.ts";
import { createTurnStore, type TurnStore } from "./turn-store.ts";
import { createWriteBehind, type WriteBehind } from "./write-behind.ts";

/** The tables that several subjects share, and the three ways to commit to them. */
export interface Store {
  readonly transaction: Database["transaction"];
  readonly groupCommit: GroupCommit;
  readonly writeBehind: WriteBehind;

  readonly sessions: SessionStore;
  readonly turns: TurnStore;
  readonly holds: HoldStore;
  readonly keys: KeyStore;
  readonly transcript: TranscriptStore;
  readonly bindings: BindingStore;
  readonly toolCalls: ToolCallStore;
  readonly terminals: TerminalStore;

  readonly catalog: Catalog;
  readonly readers: Readers;
}

export function createStore(
  database: Database,
  { clock, log, defer }: { clock: Clock; log: Log; defer: (work: () => void) => void },
): Store {
  const changed = (sessionId: string): void => catalog.changed(sessionId);
  const readers = createReaders();
  const transcript = createTranscriptStore(database, clock, readers);
  const sessions = createSessionStore(database, clock, changed);
  const bindings = createBindingStore({ database, clock, changed, transcript });
  const catalog = createCatalog(sessions, bindings);
  return {
    transaction: (work) => database.transaction(work),
    groupCommit: createGroupCommit(database, defer),
    writeBehind: createWriteBehind(database, clock, log),
    sessions,
    turns: createTurnStore(database, clock, changed),
    holds: createHoldStore(database, clock),
    keys: createKeyStore(database),
    transcript,
    bindings,
    toolCalls: createToolCallStore(database, clock),
    terminals: createTerminalStore(database),
    catalog,
    readers,
  };
}
