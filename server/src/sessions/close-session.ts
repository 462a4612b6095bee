import type { Core } from "../core.ts";
import { logFailure } from "../log-failure.ts";
import { storeLastEnd } from "../turns/queue-step.ts";
import { recordEnd } from "../turns/record-turn.ts";
import { endLive } from "./live-session.ts";
import { DELETED, type Session } from "./session.ts";

export async function closeSession(core: Core, sessionId: string): Promise<void> {
  const session = core.sessions.require(sessionId);
  await closeAll(core, [session], (id) => cancelPending(core, id, "The session was closed."));
}

export async function archiveSessions(core: Core, sessions: readonly Session[]): Promise<void> {
  await closeAll(core, sessions, (id) => {
    cancelPending(core, id, "The session was archived.");
    core.sessions.setArchived(id, true);
  });
}

export async function deleteSessions(core: Core, sessions: readonly Session[]): Promise<void> {
  await closeAll(core, sessions, (id) => {
    // Whoever sent a pending turn must be able to learn that it never ran, so its outcome stays.
    core.turns.erase(id);
    cancelPending(core, id, DELETED);
    core.sessions.remove(id);
    core.readers.nudge(id);
  });
  for (const session of sessions) {
    await logFailure(core.log, "The directory of a deleted session was not removed", () =>
      core.hooks.sessionDeleted(session),
    );
  }
}

/** One transaction for all, and agents end only after it, so a failed write changes nothing. */
async function closeAll(
  core: Core,
  sessions: readonly Session[],
  change: (sessionId: string) => void,
): Promise<void> {
  const lives = sessions.flatMap(({ id }) => core.live.get(id) ?? []);
  for (const live of lives) storeLastEnd(core, live);
  core.writeBehind.commit(() => {
    for (const { id } of sessions) change(id);
  });
  for (const live of lives) endLive(core, live);
  await Promise.all(sessions.map(({ id }) => core.pool.sleep(id)));
}

function cancelPending(core: Core, sessionId: string, reason: string): void {
  for (let turn = core.turns.next(sessionId); turn; turn = core.turns.next(sessionId)) {
    recordEnd(core, turn, { state: "cancelled", error: reason });
  }
  if (core.live.has(sessionId)) core.transcript.append(sessionId, "session_closed", { reason });
}
