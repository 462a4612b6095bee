import { type Clock, HOUR_MS } from "@homeward/base";
import type { Failure } from "@homeward/sdk";
import type { Waits } from "../core/waits.ts";
import type { DaemonLink } from "./daemon-link.ts";
import { type Session, sessionKey } from "./follower.ts";

const RATE_LIMITED = 429;
const MAX_WAIT_MS = HOUR_MS;

/** Keeps a daemon's `Retry-After`. A rate limit holds all of its sessions; a full queue only one. */
export interface DaemonWaits {
  forBindings(daemon: DaemonLink): boolean;
  forPrompts(session: Session): boolean;
  noteBindingsFailure(daemon: DaemonLink, failure: Failure): void;
  notePromptFailure(session: Session, failure: Failure): void;
}

export function createDaemonWaits(waits: Waits, clock: Clock): DaemonWaits {
  const isHeld = (scope: string): boolean => waits.until(scope) !== undefined;

  function hold(scope: string, { retryAfterMs }: Failure): void {
    if (retryAfterMs) waits.hold(scope, clock.now() + Math.min(retryAfterMs, MAX_WAIT_MS));
  }

  return {
    forBindings: (daemon) => isHeld(`bindings ${daemon.baseUrl}`),
    forPrompts: (session) =>
      isHeld(`prompts ${session.daemon.baseUrl}`) || isHeld(`prompts ${sessionKey(session)}`),
    noteBindingsFailure(daemon: DaemonLink, failure: Failure): void {
      if (failure.status === RATE_LIMITED) hold(`bindings ${daemon.baseUrl}`, failure);
    },
    notePromptFailure(session: Session, failure: Failure): void {
      const held = failure.status === RATE_LIMITED ? session.daemon.baseUrl : sessionKey(session);
      hold(`prompts ${held}`, failure);
    },
  };
}
