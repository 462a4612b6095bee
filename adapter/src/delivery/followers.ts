import { type Clock, SECOND_MS, sharingRuns, within } from "@homeward/base";
import type { Schemas } from "@homeward/sdk";
import type { Daemons, SessionAddress } from "./daemons.ts";
import type { Follower } from "./follower.ts";
import { byRecency, followersIn, mergeSnapshot } from "./follower.ts";

/** With several daemons, one that hangs must not keep the others' sessions waiting. */
const SLOW_DAEMON_MS = 2 * SECOND_MS;

/** Who follows what, as far as we know, on all daemons together. */
export interface Snapshot {
  /** Every daemon answered in full. Only then does "no follower" mean anything. */
  complete: boolean;
  /** Some daemon answered. */
  answered: boolean;
  /** Why it is not complete. */
  causes: string[];
  requestedAtMs: number;
  /** Most recently active first. The very same map for as long as no binding changes. */
  byNumber: ReadonlyMap<number, Follower[]>;
}

export interface Followers {
  /** A snapshot that is requested after this call. What a daemon fails to tell is kept from before. */
  refresh(): Promise<Snapshot>;
  latest(): Snapshot | undefined;
  /** The session answered that it is gone, so no partial answer may keep it. */
  forget(session: SessionAddress): void;
}

interface Source {
  daemon: string;
  answer?: Schemas["PrBindings"] | undefined;
  known: Schemas["PrBinding"][];
  isBeingRead?: boolean;
}

type Reading = { answered: boolean; cause?: string };

export function createFollowers(daemons: Daemons, clock: Clock): Followers {
  const sources = daemons.urls.map((daemon): Source => ({ daemon, known: [] }));
  let byNumber: Snapshot["byNumber"] | undefined;
  let latest: Snapshot | undefined;

  async function read(source: Source): Promise<Reading> {
    const { daemon } = source;
    source.isBeingRead = true;
    const result = await daemons.bindings(daemon).finally(() => {
      source.isBeingRead = false;
    });
    if (result.outcome !== "ok") {
      const cause = `GET /sessions/pr-bindings failed at ${daemon}: ${result.message}`;
      return { answered: false, cause };
    }
    const answer = result.value;
    if (answer !== source.answer) {
      Object.assign(source, { answer, known: mergeSnapshot(source.known, answer) });
      byNumber = undefined;
    }
    if (!answer.partial) return { answered: true };
    const why = answer.partialReason ?? "it could not read all of its sessions";
    return { answered: true, cause: `The bindings of ${daemon} are partial: ${why}` };
  }

  async function readInTime(source: Source): Promise<Reading> {
    const late = { answered: false, cause: `${source.daemon} is slow to list its bindings.` };
    if (source.isBeingRead) return late;
    const reading = read(source);
    return (await (sources.length > 1 ? within(clock, SLOW_DAEMON_MS, reading) : reading)) ?? late;
  }

  async function readAll(): Promise<Snapshot> {
    const requestedAtMs = clock.now();
    const readings = await Promise.all(sources.map(readInTime));
    const causes = readings.flatMap(({ cause }) => cause ?? []);
    const answered = readings.some((reading) => reading.answered);
    byNumber ??= Map.groupBy(
      sources
        .flatMap(({ daemon, known }) => known.flatMap((row) => followersIn(daemon, row)))
        .sort(byRecency),
      ({ address }) => address.number,
    );
    latest = { complete: causes.length === 0, answered, causes, requestedAtMs, byNumber };
    return latest;
  }

  return {
    refresh: sharingRuns(readAll),
    latest: () => latest,
    forget({ daemon, sessionId }: SessionAddress): void {
      for (const source of sources.filter((each) => each.daemon === daemon)) {
        source.known = source.known.filter((row) => row.sessionId !== sessionId);
        // If the daemon still lists it, it may be back by the next answer, unchanged or not.
        source.answer = undefined;
      }
      byNumber = undefined;
    },
  };
}
