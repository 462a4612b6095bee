import type { Core } from "../core.ts";
import type { WaitingPermission } from "../permissions/permissions.ts";
import { shuttingDown } from "../refusal.ts";
import type { RunningTurn } from "../turns/running-turn.ts";
import type { Turn, TurnEnd } from "../turns/turn.ts";
import type { Client } from "./clients.ts";

/**
 * What a session has in memory while it takes prompts. None of it is a promise to anyone, so a
 * crash may lose all of it. A live session has no agent while its turns are held back.
 */
export interface LiveSession {
  readonly id: string;
  readonly clients: Map<string, Client>;
  readonly permissions: Map<string, WaitingPermission>;
  running?: RunningTurn | undefined;
  /** A turn that has ended, until the disk has taken its end. */
  unrecorded?: { turn: Turn; end: TurnEnd } | undefined;
  /** `again`: something changed while the queue was being worked on. */
  queue: "at-rest" | "advancing" | "again";
  waiting?:
    | { reason: string; forPlace: boolean; retryNow(): void; cancelRetry(): void }
    | undefined;
  failedWakes: number;
}

export function goLive(core: Core, sessionId: string): LiveSession {
  if (core.stopping) throw shuttingDown();
  const live: LiveSession = core.live.get(sessionId) ?? {
    id: sessionId,
    clients: new Map(),
    permissions: new Map(),
    queue: "at-rest",
    failedWakes: 0,
  };
  core.live.set(sessionId, live);
  core.catalog.changed(sessionId);
  return live;
}

/** Work that has awaited anything asks this first: its session may have closed, or closed and woken. */
export function isLive(core: Core, live: LiveSession): boolean {
  return core.live.get(live.id) === live;
}

/** Makes the session dormant. What is stored stays as it is. */
export function endLive(core: Core, live: LiveSession): void {
  core.live.delete(live.id);
  core.catalog.changed(live.id);
  live.waiting?.cancelRetry();
  live.running?.stopTimers();
  for (const client of live.clients.values()) client.cancelExpiry();
  withdrawPermissions(live);
  core.pool.sleep(live.id);
}

/** Tells the agent that no answer will come. The turn's end records that in the transcript. */
export function withdrawPermissions(live: LiveSession): void {
  for (const permission of live.permissions.values()) permission.answer({ outcome: "cancelled" });
  live.permissions.clear();
}
