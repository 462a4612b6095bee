import type { Log } from "@homeward/base";
import type { PermissionOutcome } from "../agents/agent.ts";
import { type LiveSession, type LiveSessions, offerPlace } from "./live-sessions.ts";
import { CANCELLED } from "./turn-end.ts";

export const PARKED_REASON =
  "More sessions wait for a permission than maxWaitingSessions allows, so this one's agent was " +
  "ended. Answer its request to start the turn again. The agent will then ask once more.";

export const PARKED_NOTICE =
  "[Homeward: you were stopped while you waited for a permission, so that request was neither " +
  "granted nor refused, and this prompt is being sent again. You may have done some of the work. " +
  "Check before you repeat anything.]\n\n";

/**
 * A person can take days to answer, so an agent that waits for one gives up its place in the pool
 * and counts against a limit of its own.
 */
export interface PermissionWaits {
  /** The session's agent has asked for a permission. */
  begin(live: LiveSession): void;
}

interface PermissionWaitsOptions {
  lives: LiveSessions;
  maxWaiting: number;
  log: Log;
}

export function createPermissionWaits(options: PermissionWaitsOptions): PermissionWaits {
  const { lives, maxWaiting, log } = options;
  /** Whoever asked longest ago, and so is the least likely to be answered soon, comes first. */
  let waiting: LiveSession[] = [];

  function begin(live: LiveSession): void {
    waiting = [...waiting.filter((other) => other !== live && other.permissions.size > 0), live];
    const oldest = waiting.length > maxWaiting ? waiting.shift() : undefined;
    if (oldest !== undefined) {
      log.warn({ sessionId: oldest.id, reason: PARKED_REASON }, "A turn has to wait");
      park(oldest);
    }
    offerPlace(lives);
  }

  return { begin };
}

/** Ends the agent, but neither its turn nor its requests, whose answer now goes to `parked`. */
function park(live: LiveSession): void {
  const answered = Promise.withResolvers<PermissionOutcome>();
  live.parked = answered.promise;
  live.running?.abandon({ state: "cancelled", error: CANCELLED });
  for (const permission of live.permissions.values()) {
    permission.answer({ outcome: "cancelled" });
    permission.answer = answered.resolve;
  }
}

/** Waits for the person, and says whether they want the parked turn to go on. */
export async function unpark(live: LiveSession): Promise<boolean> {
  const answer = await live.parked;
  live.parked = undefined;
  return answer?.outcome === "selected";
}
