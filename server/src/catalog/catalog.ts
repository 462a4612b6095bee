import type { Binding } from "../bindings/binding.ts";
import type { Core } from "../core.ts";
import type { Session } from "../sessions/session.ts";

/** It never changes: a session that has changed gets a new entry. */
export interface CatalogEntry {
  readonly session: Session;
  readonly bindings: readonly Binding[];
  /** Why relayed turns have to wait for the checkout. */
  readonly held: string | undefined;
}

/** An index of the stored sessions in memory, so that a list costs only what has changed. */
export interface Catalog {
  /** May be called in a transaction that then fails: the session is only read again. */
  changed(sessionId: string): void;
  /** The very same array for as long as nothing changes. */
  entries(core: Core): readonly CatalogEntry[];
}

export function createCatalog(): Catalog {
  // Loaded at first use, which keeps the start quick.
  let bySession: Map<string, CatalogEntry> | undefined;
  let listed: CatalogEntry[] | undefined;
  const stale = new Set<string>();

  function entries(core: Core): readonly CatalogEntry[] {
    bySession ??= loadAll(core);
    for (const { session, held } of bySession.values()) {
      if (held !== core.hooks.heldFor(session.id)) stale.add(session.id);
    }
    for (const sessionId of stale) {
      const session = core.sessions.find(sessionId);
      if (session === undefined) bySession.delete(sessionId);
      else bySession.set(sessionId, entryOf(core, session));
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

export function entryOf(
  core: Core,
  session: Session,
  bindings: readonly Binding[] = core.bindings.list(session.id),
): CatalogEntry {
  return { session, bindings, held: core.hooks.heldFor(session.id) };
}

function loadAll(core: Core): Map<string, CatalogEntry> {
  const bindings = core.bindings.listAll();
  return new Map(
    core.sessions
      .list()
      .map((session) => [session.id, entryOf(core, session, bindings.get(session.id) ?? [])]),
  );
}

/** Whether a prompt that was sent now would have to wait. */
export function isBusy({ session, held }: CatalogEntry): boolean {
  return session.pendingTurns > 0 || held !== undefined;
}
