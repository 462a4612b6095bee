import type { PermissionRequestSchema } from "@homeward/openapi";
import type { z } from "zod";
import type { Agent, PermissionOutcome } from "../agents/agent.ts";
import type { AgentPool } from "../agents/pool.ts";
import { shuttingDown } from "../refusal.ts";
import type { Catalog } from "../store/catalog.ts";
import type { Turn, TurnEnd } from "../store/turn.ts";
import type { RunningTurn } from "./running-turn.ts";

/** Someone who keeps a session live. */
interface Client {
  cancelExpiry(): void;
}

interface WaitingPermission {
  /** The request as clients see it. */
  shown: z.infer<typeof PermissionRequestSchema>;
  promptId: string;
  toolCallId: string;
  answer(outcome: PermissionOutcome): void;
}

/**
 * What a session has in memory while it takes prompts. None of it is a promise to anyone, so a
 * crash may lose all of it. A live session has no agent while its turns are held back.
 */
export interface LiveSession {
  readonly id: string;
  readonly clients: Map<string, Client>;
  readonly permissions: Map<string, WaitingPermission>;
  running?: RunningTurn | undefined;
  /** The agent that had the last prompt, while it lives, and the limit of the work that it left. */
  worker?: { agent: Agent; endsAt: number } | undefined;
  /** The person's answer, for a turn whose agent was ended while it waited for one. */
  parked?: Promise<PermissionOutcome> | undefined;
  /** The id of the turn that was last parked, and queued again. */
  unparked?: string | undefined;
  /** A turn that has ended, until the disk has taken its end. One with `endedAt` is followed up. */
  unrecorded?: { turn: Turn; end: TurnEnd; endedAt?: number } | undefined;
  /** `again`: something changed while the queue was being worked on. */
  queue: "at-rest" | "advancing" | "again";
  waiting?:
    | {
        reason: string | undefined;
        sinceMs: number;
        forPlace: boolean;
        retryNow(): void;
        cancelRetry(): void;
      }
    | undefined;
  failedWakes: number;
}

export interface LiveSessions {
  get(sessionId: string): LiveSession | undefined;
  has(sessionId: string): boolean;
  values(): IteratorObject<LiveSession>;
  /** Makes the session live, unless it is already. */
  open(sessionId: string): LiveSession;
  /** Work that has awaited anything asks this first: its session may have closed, or closed and woken. */
  isCurrent(live: LiveSession): boolean;
  /** Makes the session dormant. What is stored stays as it is. */
  end(live: LiveSession): void;
}

interface LiveSessionsOptions {
  catalog: Catalog;
  pool: AgentPool;
  stopping: AbortSignal;
}

export function createLiveSessions({ catalog, pool, stopping }: LiveSessionsOptions): LiveSessions {
  const byId = new Map<string, LiveSession>();

  function open(sessionId: string): LiveSession {
    if (stopping.aborted) throw shuttingDown();
    const live: LiveSession = byId.get(sessionId) ?? {
      id: sessionId,
      clients: new Map(),
      permissions: new Map(),
      queue: "at-rest",
      failedWakes: 0,
    };
    byId.set(sessionId, live);
    catalog.changed(sessionId);
    return live;
  }

  function isCurrent(live: LiveSession): boolean {
    return byId.get(live.id) === live;
  }

  function end(live: LiveSession): void {
    byId.delete(live.id);
    catalog.changed(live.id);
    live.waiting?.cancelRetry();
    live.running?.stopTimers();
    live.worker = undefined;
    for (const client of live.clients.values()) client.cancelExpiry();
    withdrawPermissions(live);
    pool.sleep(live.id);
  }

  return {
    get: (sessionId) => byId.get(sessionId),
    has: (sessionId) => byId.has(sessionId),
    values: () => byId.values(),
    open,
    isCurrent,
    end,
  };
}

/** Tells the agent that no answer will come. The turn's end records that in the transcript. */
export function withdrawPermissions(live: LiveSession): void {
  for (const permission of live.permissions.values()) permission.answer({ outcome: "cancelled" });
  live.permissions.clear();
}

/** Tells a session whose turn waits for a place in the pool that one is free. */
export function offerPlace(lives: LiveSessions): void {
  const next = lives.values().find((live) => live.waiting?.forPlace);
  next?.waiting?.retryNow();
}
