import type { Core } from "../core.ts";
import { CLIENT_EXPIRY_MS } from "../limits.ts";
import { Refusal } from "../refusal.ts";
import { advanceQueue } from "../turns/turn-queue.ts";
import type { LiveSession } from "./live-session.ts";
import { sessionNotLive } from "./session.ts";

/** Someone who keeps a session live. */
export interface Client {
  cancelExpiry(): void;
}

export function attachClient(core: Core, live: LiveSession): string {
  const clientId = core.newId();
  renew(core, live, clientId);
  return clientId;
}

/** Puts off the expiry of a client that was heard from. Says whether it is attached. */
export function hearClient(core: Core, sessionId: string, clientId: string): boolean {
  const live = core.live.get(sessionId);
  if (live === undefined || !live.clients.has(clientId)) return false;
  renew(core, live, clientId);
  return true;
}

/** For requests that need name no client, but may not name a wrong one. */
export function checkClient(core: Core, sessionId: string, clientId: string | undefined): void {
  if (clientId !== undefined && !hearClient(core, sessionId, clientId)) throw clientNotAttached();
}

export function detachClient(core: Core, sessionId: string, clientId: string | undefined): void {
  const live = core.live.get(sessionId);
  if (live === undefined) throw sessionNotLive();
  if (clientId === undefined || !live.clients.has(clientId)) throw clientNotAttached();
  release(core, live, clientId);
}

export function clientNotAttached(): Refusal {
  return new Refusal(
    "invalid_client_id",
    "X-Qwen-Client-Id names no client of this session. It may have expired; a resume gives a new one.",
  );
}

function renew(core: Core, live: LiveSession, clientId: string): void {
  live.clients.get(clientId)?.cancelExpiry();
  const cancelExpiry = core.clock.after(CLIENT_EXPIRY_MS, () => release(core, live, clientId));
  live.clients.set(clientId, { cancelExpiry });
}

function release(core: Core, live: LiveSession, clientId: string): void {
  live.clients.get(clientId)?.cancelExpiry();
  live.clients.delete(clientId);
  if (live.waiting === undefined) advanceQueue(core, live);
}
