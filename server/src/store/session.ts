import type { AgentSettings } from "../agents/agent.ts";
import { MAX_TITLE_CHARACTERS } from "../limits.ts";
import { Refusal } from "../refusal.ts";

/** A git worktree that the daemon made. Its path is the session's `cwd`. */
export interface Worktree {
  slug: string;
  branch: string;
}

/**
 * What a blank conversation in the session's place would lose. `unsure`: a turn has begun, and each
 * that has ended did so before the agent had said or done anything.
 */
export type History = "none" | "unsure" | "kept";

export interface NewSession {
  id: string;
  agent: string;
  agentSessionId: string;
  history: History;
  sourceType: string;
  workspaceCwd: string;
  /** Where the agent works. */
  cwd: string;
  worktree?: Worktree | undefined;
  title: string;
  /** As its agent last had them. */
  settings?: AgentSettings | undefined;
  /** The idempotency key of the request that made it. */
  startKey?: string | undefined;
}

export interface Session extends NewSession {
  /** Where the session left its directory. */
  branch?: string | undefined;
  head?: string | undefined;
  archived: boolean;
  /** It has a row in the snapshot, if only a tombstone. */
  everBound: boolean;
  pendingTurns: number;
  lastEventId: number;
  createdAt: number;
  updatedAt: number;
  promptedAt?: number | undefined;
  /** When its last turn ended, until git and gh have been asked what that turn did. */
  turnEndedAt?: number | undefined;
  /** Its conversation took the place of one that the agent lost. */
  begunAfresh: boolean;
  /** Why its agent did not start at the last try. */
  startFailure?: string | undefined;
  /** Why its last turn failed, until another begins. */
  lastFailure?: string | undefined;
}

/** A turn is pending, or the last one's branch and commit are not known yet. */
export function isWorking({ pendingTurns, turnEndedAt }: Session): boolean {
  return pendingTurns > 0 || turnEndedAt !== undefined;
}

/** Sessions that a machine runs for itself. They are in no list, and get no events. */
export function isHidden(session: Pick<Session, "sourceType">): boolean {
  return session.sourceType === "agent" || session.sourceType === "agent-host";
}

/** A channel's own session, which answers in public. */
export function isChannel(session: Pick<Session, "sourceType">): boolean {
  return session.sourceType === "channel";
}

export function titleOf(text: string): string {
  const start = text.trimStart().slice(0, MAX_TITLE_CHARACTERS * 4);
  const words = start.replace(/[\s\p{Cc}]+/gu, " ");
  return [...words].slice(0, MAX_TITLE_CHARACTERS).join("").trim();
}

export const DELETED = "The session was deleted.";

export function sessionNotFound(): Refusal {
  return new Refusal("session_not_found", "No session has this id. GET /sessions lists them.");
}

export function sessionNotLive(): Refusal {
  return new Refusal("session_not_found", "No live session has this id. Resume it first.");
}

export function sessionArchived(): Refusal {
  return new Refusal("session_archived", "This session is archived. Unarchive it first.");
}
