import { MINUTE_MS } from "@homeward/base";
import type { Follower } from "../../bindings/follower.ts";
import type { InboxEvent } from "../inbox/event.ts";
import type { Subject } from "../observation.ts";

/** An agent that has just opened a pull request is bound to it within this time. */
const BINDING_GRACE_MS = 5 * MINUTE_MS;

export interface Whereabouts {
  subject: Subject;
  /** The bound sessions that have not answered gone, most recently active first. */
  candidates: readonly Follower[];
  /** A complete snapshot, requested after the event was stored, shows no other follower. */
  absenceProven: boolean;
  /** Our own account opened it, or may have. */
  isOurs: boolean;
  nowMs: number;
}

interface OpenLanes {
  deliverToBoundSessions: boolean;
  publicReplies: boolean;
}

export type Route =
  | { to: "session"; follower: Follower }
  | { to: "public" }
  | { to: "wait"; reason: "snapshot_incomplete" | "binding_expected" }
  | { to: "retire"; reason: "no_follower" | "not_addressed" };

/** Where an event goes. A public reply cannot be taken back, so every doubt is a reason to wait. */
export function route(
  event: Pick<InboxEvent, "watched" | "publicLane">,
  { subject, candidates, absenceProven, isOurs, nowMs }: Whereabouts,
  lanes: OpenLanes,
): Route {
  if (!event.watched && event.publicLane === null) return { to: "retire", reason: "not_addressed" };

  if (lanes.deliverToBoundSessions && subject.type === "pull") {
    const [follower] = candidates;
    if (follower) return { to: "session", follower };
    if (!absenceProven) return { to: "wait", reason: "snapshot_incomplete" };
    if (isOurs && nowMs - subject.createdAtMs < BINDING_GRACE_MS) {
      return { to: "wait", reason: "binding_expected" };
    }
  }
  // Only the public lane itself sets `publicLane`, so a watch event never has one.
  const isPublic = lanes.publicReplies && event.publicLane !== null;
  return isPublic ? { to: "public" } : { to: "retire", reason: "no_follower" };
}
