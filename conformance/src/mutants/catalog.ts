import type { Invariant } from "../simulation/index.ts";
import { accounted } from "./defects/accounted.ts";
import { attention } from "./defects/attention.ts";
import { autoBound } from "./defects/auto-bound.ts";
import { backpressure } from "./defects/backpressure.ts";
import { checkout } from "./defects/checkout.ts";
import { frugal } from "./defects/frugal.ts";
import { gated } from "./defects/gated.ts";
import { honest202 } from "./defects/honest-202.ts";
import { once } from "./defects/once.ts";
import { oneHost } from "./defects/one-host.ts";
import { ordered } from "./defects/ordered.ts";
import { permitted } from "./defects/permitted.ts";
import { staysPrivate } from "./defects/private.ts";
import { provenAbsence } from "./defects/proven-absence.ts";
import { publishedOnce } from "./defects/published-once.ts";
import { released } from "./defects/released.ts";
import { rightSession } from "./defects/right-session.ts";
import { timely } from "./defects/timely.ts";
import { transitions } from "./defects/transitions.ts";
import type { Defect, Mutant } from "./mutant.ts";

const DEFECTS: Record<Invariant, Defect[]> = {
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
};

export const MUTANTS: Mutant[] = Object.entries(DEFECTS).flatMap(([invariant, defects]) =>
  defects.map((defect) => ({ ...defect, breaks: invariant as Invariant })),
);

/** Each word is a mutant's name, or an invariant's. No words choose every mutant. */
export function chooseMutants(words: string[]): Mutant[] {
  const isCalled = ({ name, breaks }: Mutant, word: string): boolean =>
    [name, breaks].includes(word.trim().toLowerCase());
  const unknown = words.find((word) => !MUTANTS.some((mutant) => isCalled(mutant, word)));
  if (unknown !== undefined) {
    throw new Error(
      `No mutant or invariant is called ${JSON.stringify(unknown)}. Add --list, with no name, to see them.`,
    );
  }
  if (words.length === 0) return MUTANTS;
  return MUTANTS.filter((mutant) => words.some((word) => isCalled(mutant, word)));
}
