import { MINUTE_MS } from "@homeward/base";
import type { Subject } from "../forge/observation.ts";
import type { InboxEvent, Reason } from "../inbox/event.ts";

/** An agent that has just opened a pull request is bound to it within this time. */
const BINDING_GRACE_MS = 5 * MINUTE_MS;

export interface Situation {
  subject: Subject;
  /** A session is bound, and has not answered gone. */
  hasFollower: boolean;
  /** A session is still bound, though it has answered that it cannot be woken. */
  hasLostFollower?: boolean;
  /** A complete snapshot, requested after the event was stored, shows no other follower. */
  absenceProven: boolean;
  /** Our own account opened it, or may have. */
  isOurs: boolean;
  /** By the forge's clock. */
  nowMs: number;
}

interface OpenPaths {
  deliverToBoundSessions: boolean;
  publicReplies: boolean;
}

/** A way to go, or else the reason why the event waits or is set aside. */
type Route = "session" | "public" | Reason;

/** Where an event goes. A public reply cannot be taken back, so every doubt is a reason to wait. */
export function route(
  event: Pick<InboxEvent, "watched" | "publicLane">,
  { subject, hasFollower, hasLostFollower, absenceProven, isOurs, nowMs }: Situation,
  paths: OpenPaths,
): Route {
  if (!event.watched && event.publicLane === null) return "not_addressed";

  if (paths.deliverToBoundSessions && subject.type === "pull") {
    if (hasFollower) return "session";
    if (hasLostFollower) return "session_lost";
    if (!absenceProven) return "snapshot_incomplete";
    if (isOurs && nowMs - subject.createdAtMs < BINDING_GRACE_MS) return "binding_expected";
  }
  // Only the public lane itself sets `publicLane`, so a watch event never has one.
  const isPublic = paths.publicReplies && event.publicLane !== null;
  return isPublic ? "public" : "no_follower";
}
