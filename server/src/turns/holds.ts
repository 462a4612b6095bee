import { isDeepStrictEqual } from "node:util";
import { type Clock, isoTime } from "@homeward/base";
import type { HoldSchema } from "@homeward/openapi";
import type { z } from "zod";
import { FIRST_HOLD_MS, LONGEST_HOLD_MS, LONGEST_PAUSE_MS, MAX_SILENT_TURNS } from "../limits.ts";
import type { Catalog } from "../store/catalog.ts";
import type { Hold, HoldKey, HoldStore, StoredHold } from "../store/hold-store.ts";
import type { Session } from "../store/session.ts";
import type { Failure, FailureCause } from "../store/turn.ts";

type Held = Pick<Session, "id" | "agent">;
export type ShownHold = z.infer<typeof HoldSchema>;

/** The failures that the next turn would meet too. `pause`: it passes with no person's help. */
const HOLDS: Partial<Record<FailureCause, { scope: HoldKey["scope"]; pause: boolean }>> = {
  usage_limit: { scope: "agent", pause: true },
  outage: { scope: "agent", pause: true },
  login: { scope: "agent", pause: false },
  no_output: { scope: "session", pause: true },
  lost_history: { scope: "session", pause: false },
};

/** Starts or renews the hold that a failure calls for. Its `retryAt` is a limit's stated reset. */
export function placeHold(holds: HoldStore, session: Held, failure: Failure): Hold | undefined {
  const scope = HOLDS[failure.cause]?.scope;
  if (scope === undefined) return undefined;
  const name = scope === "agent" ? session.agent : session.id;
  return holds.update({ scope, name }, (before, now) => nextHold(before, failure, now));
}

/** The model has answered in this session. */
export function liftHolds(holds: HoldStore, { id, agent }: Held): void {
  holds.remove({ scope: "agent", name: agent });
  holds.remove({ scope: "session", name: id });
}

function nextHold(before: Hold | undefined, failure: Failure, now: number): Hold {
  const { cause, error, retryAt: resetsAt = 0 } = failure;
  if (!HOLDS[cause]?.pause) {
    const advice = cause === "login" ? " Then run: homeward replay --pr PR" : "";
    return { cause, message: error + advice, retryAt: undefined, failures: 0 };
  }
  // Turns that run side by side meet one fault, and so does a try during the hold.
  const isSameFault = before?.cause === cause && isInForce(before, now);
  const failures = (before?.failures ?? 0) + (isSameFault ? 0 : 1);
  const hold = { cause, message: error, failures };
  if (cause === "no_output" && failures >= MAX_SILENT_TURNS) return { ...hold, retryAt: undefined };
  if (resetsAt > now) return { ...hold, retryAt: Math.min(resetsAt, now + LONGEST_HOLD_MS) };
  const pauseMs = Math.min(FIRST_HOLD_MS * 2 ** (failures - 1), LONGEST_PAUSE_MS);
  return { ...hold, retryAt: Math.max(now + pauseMs, (isSameFault && before.retryAt) || 0) };
}

/** A time too far ahead was set by a clock that was wrong. */
function isInForce({ cause, retryAt }: Hold, now: number): boolean {
  if (retryAt === undefined) return HOLDS[cause]?.pause === false;
  return now < retryAt && retryAt <= now + LONGEST_HOLD_MS;
}

/** Of the holds in force, one that waits for a person, or else the one that lasts longest. */
export function holdOn(
  session: Held,
  holds: readonly StoredHold[],
  now: number,
): StoredHold | undefined {
  const endOf = ({ retryAt }: Hold): number => retryAt ?? Number.MAX_SAFE_INTEGER;
  return holds
    .filter(({ scope, name }) => name === (scope === "agent" ? session.agent : session.id))
    .filter((hold) => isInForce(hold, now))
    .sort((one, other) => endOf(other) - endOf(one))[0];
}

export function showHold({ cause, message, retryAt }: Hold): ShownHold {
  return { cause, message, retryAt: retryAt === undefined ? undefined : isoTime(retryAt) };
}

/** The holds as lists show them. */
export interface HoldView {
  /** Reads them again, and tells the catalog of each session whose hold has changed or is over. */
  refresh(): void;
  /** As of the last refresh. */
  of(session: Held): ShownHold | undefined;
}

export function createHoldView(holds: HoldStore, catalog: Catalog, clock: Clock): HoldView {
  let seen = { inForce: [] as StoredHold[], at: 0 };

  function of(session: Held, { inForce, at } = seen): ShownHold | undefined {
    const hold = holdOn(session, inForce, at);
    return hold && showHold(hold);
  }

  function refresh(): void {
    const at = clock.now();
    const before = seen;
    seen = { inForce: holds.list().filter((hold) => isInForce(hold, at)), at };
    if (isDeepStrictEqual(before.inForce, seen.inForce)) return;
    for (const { session } of catalog.entries()) {
      if (!isDeepStrictEqual(of(session, before), of(session))) catalog.changed(session.id);
    }
  }

  return { refresh, of: (session) => of(session) };
}
