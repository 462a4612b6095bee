import type { Schemas } from "@homeward/sdk";

type Session = Schemas["Session"];

export type Activity = Session["state"] | "asking" | "held" | "working" | "failed";

export function activityOf(session: Session): Activity {
  const { state, permissions, pendingTurns, busyReason, terminal, hold } = session;
  if (state === "archived") return state;
  if (permissions.length > 0) return "asking";
  if (terminal?.state === "busy") return "working";
  if (busyReason !== undefined) return "held";
  if (pendingTurns > 0) return "working";
  if (failureOf(session) !== undefined) return "failed";
  if (hold !== undefined) return "held";
  return terminal?.state === "idle" ? "live" : state;
}

/** Why it is held, or has failed. */
export function troubleOf(session: Session): string | undefined {
  const activity = activityOf(session);
  if (activity === "failed") return failureOf(session);
  return activity === "held" ? (session.busyReason ?? session.hold?.message) : undefined;
}

export function openTerminalOf({ terminal }: Session): Schemas["Terminal"] | undefined {
  return terminal?.state === "closed" ? undefined : terminal;
}

export function failureOf({ startFailure, lastFailure }: Session): string | undefined {
  return startFailure ?? lastFailure;
}
