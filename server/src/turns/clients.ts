import type { Clock } from "@homeward/base";
import { CLIENT_EXPIRY_MS } from "../limits.ts";
import { Refusal } from "../refusal.ts";
import { sessionNotLive } from "../store/session.ts";
import type { LiveSession, LiveSessions } from "./live-sessions.ts";
import type { TurnQueue } from "./queue.ts";

/** Those who keep a session live. One that is not heard from expires. */
export interface Clients {
  /** Makes the session live, and returns the new client's id. */
  attach(sessionId: string): string;
  /** Puts off the expiry of a client that was heard from. Says whether it is attached. */
  hear(sessionId: string, clientId: string): boolean;
  /** For requests that need name no client, but may not name a wrong one. */
  check(sessionId: string, clientId: string | undefined): void;
  detach(sessionId: string, clientId: string | undefined): void;
}

interface ClientsOptions {
  lives: LiveSessions;
  queue: TurnQueue;
  clock: Clock;
  newId: () => string;
}

export function createClients({ lives, queue, clock, newId }: ClientsOptions): Clients {
  function attach(sessionId: string): string {
    const live = lives.open(sessionId);
    const clientId = newId();
    renew(live, clientId);
    return clientId;
  }

  function hear(sessionId: string, clientId: string): boolean {
    const live = lives.get(sessionId);
    if (live === undefined || !live.clients.has(clientId)) return false;
    renew(live, clientId);
    return true;
  }

  function check(sessionId: string, clientId: string | undefined): void {
    if (clientId !== undefined && !hear(sessionId, clientId)) throw clientNotAttached();
  }

  function detach(sessionId: string, clientId: string | undefined): void {
    const live = lives.get(sessionId);
    if (live === undefined) throw sessionNotLive();
    if (clientId === undefined || !live.clients.has(clientId)) throw clientNotAttached();
    release(live, clientId);
  }

  function renew(live: LiveSession, clientId: string): void {
    live.clients.get(clientId)?.cancelExpiry();
    const cancelExpiry = clock.after(CLIENT_EXPIRY_MS, () => release(live, clientId));
    live.clients.set(clientId, { cancelExpiry });
  }

  function release(live: LiveSession, clientId: string): void {
    live.clients.get(clientId)?.cancelExpiry();
    live.clients.delete(clientId);
    if (live.waiting === undefined) queue.advance(live);
  }

  return { attach, hear, check, detach };
}

export function clientNotAttached(): Refusal {
  return new Refusal(
    "invalid_client_id",
    "X-Qwen-Client-Id names no client of this session. It may have expired; a resume gives a new one.",
  );
}
