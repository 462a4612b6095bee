import type { Binding } from "./binding.ts";
import type { BindingStore } from "./binding-store.ts";
import type { Session } from "./session.ts";
import type { SessionStore } from "./session-store.ts";

/** It never changes: a session that has changed gets a new entry. */
export interface CatalogEntry {
  readonly session: Session;
  readonly bindings: readonly Binding[];
}

/** An index of the stored sessions in memory, so that a list costs only what has changed. */
export interface Catalog {
  /**
   * For any change to what a list shows of the session, stored or not. It may be called in a
   * transaction that then fails: the session is only read again.
   */
  changed(sessionId: string): void;
  /** The very same array for as long as nothing changes. */
  entries(): readonly CatalogEntry[];
}

export function createCatalog(sessions: SessionStore, bindings: BindingStore): Catalog {
  // Loaded at first use, which keeps the start quick.
  let bySession: Map<string, CatalogEntry> | undefined;
  let listed: CatalogEntry[] | undefined;
  const stale = new Set<string>();

  function loadAll(): Map<string, CatalogEntry> {
    const lists = bindings.listAll();
    return new Map(
      sessions
        .list()
        .map((session) => [session.id, { session, bindings: lists.get(session.id) ?? [] }]),
    );
  }

  function entries(): readonly CatalogEntry[] {
    bySession ??= loadAll();
    for (const sessionId of stale) {
      const session = sessions.find(sessionId);
      if (session === undefined) bySession.delete(sessionId);
      else bySession.set(sessionId, { session, bindings: bindings.list(sessionId) });
      listed = undefined;
    }
    stale.clear();
    listed ??= [...bySession.values()];
    return listed;
  }

  function changed(sessionId: string): void {
    if (bySession !== undefined) stale.add(sessionId);
  }

  return { changed, entries };
}
