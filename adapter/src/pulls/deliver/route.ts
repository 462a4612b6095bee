import { MINUTE_MS } from "@homeward/base";
import type { Follower } from "../../delivery/follower.ts";
import type { Subject } from "../forge/observation.ts";
import type { InboxEvent } from "../inbox/event.ts";

/** An agent that has just opened a pull request is bound to it within this time. */
const BINDING_GRACE_MS = 5 * MINUTE_MS;

export interface Situation {
  subject: Subject;
  /** The bound sessions that have not answered gone, most recently active first. */
  candidates: readonly Follower[];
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

export type Route =
  | { to: "session"; follower: Follower }
  | { to: "public" }
  | { to: "wait"; reason: "session_lost" | "snapshot_incomplete" | "binding_expected" }
  | { to: "retire"; reason: "no_follower" | "not_addressed" };

/** Where an event goes. A public reply cannot be taken back, so every doubt is a reason to wait. */
export function route(
  event: Pick<InboxEvent, "watched" | "publicLane">,
  { subject, candidates, hasLostFollower, absenceProven, isOurs, nowMs }: Situation,
  paths: OpenPaths,
): Route {
  if (!event.watched && event.publicLane === null) return { to: "retire", reason: "not_addressed" };

  if (paths.deliverToBoundSessions && subject.type === "pull") {
    const [follower] = candidates;
    if (follower) return { to: "session", follower };
    if (hasLostFollower) return { to: "wait", reason: "session_lost" };
    if (!absenceProven) return { to: "wait", reason: "snapshot_incomplete" };
    if (isOurs && nowMs - subject.createdAtMs < BINDING_GRACE_MS) {
      return { to: "wait", reason: "binding_expected" };
    }
  }
  // Only the public lane itself sets `publicLane`, so a watch event never has one.
  const isPublic = paths.publicReplies && event.publicLane !== null;
  return isPublic ? { to: "public" } : { to: "retire", reason: "no_follower" };
}
