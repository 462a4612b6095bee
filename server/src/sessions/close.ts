import type { Log } from "@homeward/base";
import type { AgentPool } from "../agents/pool.ts";
import { logFailure } from "../log-failure.ts";
import type { CatalogEntry } from "../store/catalog.ts";
import { DELETED, type Session } from "../store/session.ts";
import type { Store } from "../store/store.ts";
import type { LiveSessions } from "../turns/live-sessions.ts";
import { recordEnd, storeLastEnd } from "../turns/record-turn.ts";

/** Each cancels the pending turns, and resolves when the agents are gone. */
export interface SessionCloser {
  close(sessionId: string): Promise<void>;
  archive(sessions: readonly Session[]): Promise<void>;
  remove(sessions: readonly Session[]): Promise<void>;
}

interface SessionCloserOptions {
  store: Store;
  lives: LiveSessions;
  pool: AgentPool;
  /** Removes what a deleted session leaves outside the database. */
  cleanUp: (entry: CatalogEntry) => Promise<void>;
  log: Log;
}

export function createSessionCloser(options: SessionCloserOptions): SessionCloser {
  const { store, lives, pool, cleanUp, log } = options;

  async function close(sessionId: string): Promise<void> {
    const session = store.sessions.require(sessionId);
    await closeAll([session], (id) => cancelPending(id, "The session was closed."));
  }

  async function archive(sessions: readonly Session[]): Promise<void> {
    await closeAll(sessions, (id) => {
      cancelPending(id, "The session was archived.");
      store.sessions.setArchived(id, true);
    });
  }

  async function remove(sessions: readonly Session[]): Promise<void> {
    const entries = sessions.map((session) => ({
      session,
      bindings: store.bindings.list(session.id),
    }));
    await closeAll(sessions, (id) => {
      // Whoever sent a pending turn must be able to learn that it never ran, so its outcome stays.
      store.turns.erase(id);
      cancelPending(id, DELETED);
      store.sessions.remove(id);
      store.holds.remove({ scope: "session", name: id });
      store.readers.nudge(id);
    });
    for (const entry of entries) {
      await logFailure(log, "The directory of a deleted session was not removed", () =>
        cleanUp(entry),
      );
    }
  }

  /** One transaction for all, and agents end only after it, so a failed write changes nothing. */
  async function closeAll(
    sessions: readonly Session[],
    change: (sessionId: string) => void,
  ): Promise<void> {
    const open = sessions.flatMap(({ id }) => lives.get(id) ?? []);
    for (const live of open) storeLastEnd(store, live);
    store.writeBehind.commit(() => {
      for (const { id } of sessions) change(id);
    });
    for (const live of open) lives.end(live);
    await Promise.all(sessions.map(({ id }) => pool.sleep(id)));
  }

  function cancelPending(sessionId: string, reason: string): void {
    for (let turn = store.turns.next(sessionId); turn; turn = store.turns.next(sessionId)) {
      recordEnd(store, turn, { state: "cancelled", error: reason });
    }
    store.sessions.setTurnEnded(sessionId, undefined);
    if (lives.has(sessionId)) store.transcript.append(sessionId, "session_closed", { reason });
  }

  return { close, archive, remove };
}
