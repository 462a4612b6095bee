import { type Clock, describeError, type Log } from "@homeward/base";
import type { Workspaces } from "../checkout/workspaces.ts";
import {
  LOOKUP_RETENTION_MS,
  LOOKUP_RETRY_MS,
  LOOKUP_URGENT_MS,
  MAX_BACKDATING_MS,
  MAX_FAILED_LOOKUPS_PER_ROUND,
} from "../limits.ts";
import { logFailure } from "../log-failure.ts";
import type { Machine } from "../machine/machine.ts";
import { Refusal } from "../refusal.ts";
import type { Store } from "../store/store.ts";
import type { LookupStore, PendingLookup } from "./lookup-store.ts";
import { type Lookup, lookUp } from "./lookups.ts";

/** Stores a look-up before it is made, and makes it again until the forge has answered. */
export interface PendingLookups {
  /** Resolves after the first try, which alone may undo an unbind, and only if a person asked. */
  begin(sessionId: string, lookup: Lookup, cause: { automatic: boolean }): Promise<void>;
  /** Those whose last try failed, each with the cause. */
  failing(): (PendingLookup & { cause: string })[];
  /** Takes up those that the last daemon left. */
  start(): void;
  stop(): void;
}

interface PendingLookupsOptions {
  store: Store;
  stored: LookupStore;
  workspaces: Workspaces;
  machine: Machine;
  clock: Clock;
  log: Log;
}

interface Entry extends PendingLookup {
  failures: number;
  /** Its place in the line, to whose end each failure sends it. */
  place?: number;
  cause?: string;
}

export function createPendingLookups(options: PendingLookupsOptions): PendingLookups {
  const { store, stored, workspaces, machine, clock, log } = options;
  const entries = new Map<string, Entry>();
  let cancelRound: (() => void) | undefined;
  let stopped = false;
  let lastPlace = 0;

  async function begin(
    sessionId: string,
    lookup: Lookup,
    cause: { automatic: boolean },
  ): Promise<void> {
    const key = keyOf({ sessionId, lookup });
    const entry = {
      sessionId,
      lookup,
      askedAt: entries.get(key)?.askedAt ?? clock.now(),
      failures: 0,
    };
    entries.set(key, entry);
    // On a full disk it is still tried, for as long as this daemon runs.
    logFailure(log, "A look-up could not be stored", () => stored.add(entry));
    if (!(await attempt(entry, cause))) planRound();
  }

  /** Says whether the look-up is over. */
  async function attempt(entry: Entry, cause: { automatic: boolean }): Promise<boolean> {
    const { sessionId, lookup, askedAt } = entry;
    try {
      const session = store.sessions.find(sessionId);
      if (session === undefined || clock.now() > askedAt + LOOKUP_RETENTION_MS)
        return forget(entry);
      // Git reads a repository's own config, and the workspace may have lost its trust since.
      if (entry.failures > 0) await workspaces.checkDirectory(session);
      const offers = await lookUp(machine, session, lookup);
      // Channels report what has happened since `boundAt`, unless that is more than a day ago.
      const boundAt = Math.max(askedAt, clock.now() - MAX_BACKDATING_MS);
      const dated = offers.map((offer) => ({ ...offer, boundAt }));
      if (dated.length > 0) store.bindings.bind(sessionId, dated, cause);
      return forget(entry);
    } catch (error) {
      const fields = { sessionId, cause: describeError(error) };
      entry.failures += 1;
      entry.place = ++lastPlace;
      entry.cause = fields.cause;
      if (error instanceof Refusal && error.code === "pr_not_found") {
        log.warn(fields, "A pull request could not be bound");
        return forget(entry);
      }
      if (entry.failures === 1) log.warn(fields, "A pull request could not be bound yet");
      return false;
    }
  }

  /** A later look-up of the same kind may find what this one was too early for. */
  function forget(entry: Entry): true {
    if (entries.get(keyOf(entry)) !== entry) return true;
    entries.delete(keyOf(entry));
    logFailure(log, "A look-up could not be crossed off", () => stored.remove(entry));
    return true;
  }

  function failed(): Entry[] {
    return [...entries.values()].filter(({ failures }) => failures > 0);
  }

  function planRound(): void {
    if (!stopped && failed().length > 0) cancelRound ??= clock.after(LOOKUP_RETRY_MS, runRound);
  }

  /** Whichever has waited longest goes first, so that those that always fail starve no other. */
  async function runRound(): Promise<void> {
    let failures = 0;
    for (const entry of failed().sort((one, other) => (one.place ?? 0) - (other.place ?? 0))) {
      const isOld = clock.now() > entry.askedAt + LOOKUP_URGENT_MS;
      if (stopped || (isOld && failures >= MAX_FAILED_LOOKUPS_PER_ROUND)) continue;
      if (!(await attempt(entry, { automatic: true })) && isOld) failures += 1;
    }
    cancelRound = undefined;
    planRound();
  }

  return {
    begin,
    failing: () =>
      failed().map(({ cause = "It has failed before", ...entry }) => ({ ...entry, cause })),
    start() {
      for (const pending of stored.list()) entries.set(keyOf(pending), { ...pending, failures: 1 });
      planRound();
    },
    stop() {
      stopped = true;
      cancelRound?.();
    },
  };
}

function keyOf({ sessionId, lookup }: Pick<PendingLookup, "sessionId" | "lookup">): string {
  return JSON.stringify([sessionId, lookup]);
}
