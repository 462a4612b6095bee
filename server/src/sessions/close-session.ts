import type { Core } from "../core.ts";
import { logFailure } from "../log-failure.ts";
import { recordEnd } from "../turns/record-turn.ts";
import { endLive } from "./live-session.ts";
import type { Session } from "./session.ts";

export async function closeSession(core: Core, sessionId: string): Promise<void> {
  const session = core.sessions.require(sessionId);
  await closeAll(core, [session], "closed", () => {});
}

export async function archiveSessions(core: Core, sessions: readonly Session[]): Promise<void> {
  await closeAll(core, sessions, "archived", (id) => core.sessions.setArchived(id, true));
}

export async function deleteSessions(core: Core, sessions: readonly Session[]): Promise<void> {
  await closeAll(core, sessions, "deleted", (id) => core.sessions.remove(id));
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
  how: "closed" | "archived" | "deleted",
  change: (sessionId: string) => void,
): Promise<void> {
  const reason = `The session was ${how}.`;
  core.writeBehind.commit(() => {
    for (const { id } of sessions) {
      cancelPending(core, id, reason);
      change(id);
    }
  });
  for (const { id } of sessions) {
    const live = core.live.get(id);
    if (live !== undefined) endLive(core, live);
    core.readers.nudge(id);
  }
  await Promise.all(sessions.map(({ id }) => core.pool.sleep(id)));
}

function cancelPending(core: Core, sessionId: string, reason: string): void {
  const live = core.live.get(sessionId);
  const { unrecorded } = live ?? {};
  if (unrecorded !== undefined) recordEnd(core, unrecorded.turn, unrecorded.end);
  for (let turn = core.turns.next(sessionId); turn; turn = core.turns.next(sessionId)) {
    recordEnd(core, turn, { state: "cancelled", error: reason });
  }
  if (live !== undefined) core.transcript.append(sessionId, "session_closed", { reason });
}
