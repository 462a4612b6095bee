import type { Evidence } from "../model/evidence.ts";
import { accounted } from "./accounted.ts";
import { attention } from "./attention.ts";
import { autoBound } from "./auto-bound.ts";
import { backpressure } from "./backpressure.ts";
import { checkout } from "./checkout.ts";
import { frugal } from "./frugal.ts";
import { gated } from "./gated.ts";
import { honest202 } from "./honest-202.ts";
import { once } from "./once.ts";
import { oneHost } from "./one-host.ts";
import { ordered } from "./ordered.ts";
import { permitted } from "./permitted.ts";
import { provenAbsence, publishedOnce, staysPrivate } from "./public-lane.ts";
import { released } from "./released.ts";
import { rightSession } from "./right-session.ts";
import { timely } from "./timely.ts";
import { transitions } from "./transitions.ts";

/** Each yields a sentence for every way in which it is broken. */
export const INVARIANTS = {
  once,
  accounted,
  transitions,
  ordered,
  "right-session": rightSession,
  private: staysPrivate,
  "proven-absence": provenAbsence,
  "published-once": publishedOnce,
  gated,
  "honest-202": honest202,
  backpressure,
  released,
  frugal,
  "one-host": oneHost,
  attention,
  timely,
  permitted,
  checkout,
  "auto-bound": autoBound,
} satisfies Record<string, (evidence: Evidence) => Iterable<string>>;

export type Invariant = keyof typeof INVARIANTS;

export interface Violation {
  /** `error`: something threw that nothing caught, which would have ended a real process. */
  invariant: Invariant | "error";
  message: string;
}

export function judge(evidence: Evidence): Violation[] {
  return Object.entries(INVARIANTS).flatMap(([invariant, check]) =>
    [...new Set(check(evidence))].map((message) => ({
      invariant: invariant as Invariant,
      message,
    })),
  );
}
