import type { Clock } from "@homeward/base";
import { within } from "../within.ts";

/** The questions to git and gh that are on their way. None holds up its caller for long. */
interface Lookups {
  /** `lookup` must not reject. */
  add(sessionId: string, lookup: Promise<void>): void;
  /** Resolves when those of one session, or of all, have ended, or else after `withinMs`. */
  settled(withinMs: number, sessionId?: string): Promise<void>;
}

export function createLookups(clock: Clock): Lookups {
  const sessionByLookup = new Map<Promise<void>, string>();

  function add(sessionId: string, lookup: Promise<void>): void {
    sessionByLookup.set(lookup, sessionId);
    lookup.then(() => sessionByLookup.delete(lookup));
  }

  async function settled(withinMs: number, sessionId?: string): Promise<void> {
    const open = [...sessionByLookup]
      .filter(([, owner]) => sessionId === undefined || owner === sessionId)
      .map(([lookup]) => lookup);
    if (open.length > 0) await within(clock, withinMs, Promise.all(open));
  }

  return { add, settled };
}
