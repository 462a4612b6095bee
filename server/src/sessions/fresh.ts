import type { AgentPool } from "../agents/pool.ts";
import type { Workspaces } from "../checkout/workspaces.ts";
import { Refusal } from "../refusal.ts";
import { sessionArchived } from "../store/session.ts";
import type { Store } from "../store/store.ts";
import type { LiveSessions } from "../turns/live-sessions.ts";
import { HeldRefusal, type Waker } from "../turns/waker.ts";

interface FreshOptions {
  store: Store;
  workspaces: Workspaces;
  waker: Waker;
  lives: LiveSessions;
  pool: AgentPool;
}

/** Only for a conversation that is gone even now, so that a slip cannot cost one that is not. */
export async function beginAfresh(
  { store, workspaces, waker, lives, pool }: FreshOptions,
  sessionId: string,
): Promise<void> {
  const session = store.sessions.require(sessionId);
  if (session.archived) throw sessionArchived();
  await workspaces.checkDirectory(session);
  try {
    await waker.wake(session);
  } catch (error) {
    if (!(error instanceof HeldRefusal && error.failure.cause === "lost_history")) throw error;
    store.transaction(() => {
      store.sessions.beginAfresh(sessionId);
      store.holds.remove({ scope: "session", name: sessionId });
    });
    return;
  }
  if (!lives.has(sessionId)) await pool.sleep(sessionId);
  throw new Refusal(
    "history_kept",
    "This session has not lost its history, so nothing was changed.",
  );
}
