import { classifyFailure, type Schemas } from "@homeward/sdk";
import type { ChannelContext } from "../channel-context.ts";
import { type DaemonLink, linkDaemon } from "./daemon-link.ts";
import type { DaemonWaits } from "./daemon-waits.ts";
import { byRecency, type Follower, followersIn, type Session } from "./follower.ts";
import { mergeSnapshot } from "./known-sessions.ts";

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
  daemons: readonly DaemonLink[];
  /** Asks every daemon now. What one fails to tell is kept from before. */
  refresh(): Promise<Snapshot>;
  latest(): Snapshot | undefined;
  /** The session answered that it is gone, so no partial answer may keep it. */
  forget(session: Session): void;
}

interface Source {
  daemon: DaemonLink;
  answer: Schemas["PrBindings"] | undefined;
  known: Schemas["PrBinding"][];
}

export function createFollowers(context: ChannelContext, waits?: DaemonWaits): Followers {
  const daemons = context.daemons.map((address) => linkDaemon(address, context));
  const sources: Source[] = daemons.map((daemon) => ({ daemon, answer: undefined, known: [] }));
  let byNumber: Snapshot["byNumber"] | undefined;
  let latest: Snapshot | undefined;

  async function read(source: Source): Promise<{ answered: boolean; cause?: string }> {
    const { daemon } = source;
    if (waits?.forBindings(daemon)) {
      return { answered: false, cause: `${daemon.baseUrl} asked us to wait.` };
    }
    try {
      const answer = await daemon.listPrBindings();
      if (answer !== source.answer) {
        Object.assign(source, { answer, known: mergeSnapshot(source.known, answer) });
        byNumber = undefined;
      }
      if (!answer.partial) return { answered: true };
      const why = answer.partialReason ?? "it could not read all of its sessions";
      return { answered: true, cause: `The bindings of ${daemon.baseUrl} are partial: ${why}` };
    } catch (error) {
      const failure = classifyFailure(error);
      waits?.noteBindingsFailure(daemon, failure);
      const cause = `GET /sessions/pr-bindings failed at ${daemon.baseUrl}: ${failure.message}`;
      return { answered: false, cause };
    }
  }

  function index(): Snapshot["byNumber"] {
    const all = sources.flatMap(({ daemon, known }) =>
      known.flatMap((row) => followersIn(daemon, row)),
    );
    return Map.groupBy(all.sort(byRecency), (follower) => follower.address.number);
  }

  return {
    daemons,
    async refresh(): Promise<Snapshot> {
      const requestedAtMs = context.clock.now();
      const results = await Promise.all(sources.map(read));
      const causes = results.flatMap(({ cause }) => cause ?? []);
      byNumber ??= index();
      latest = {
        complete: causes.length === 0,
        answered: results.some(({ answered }) => answered),
        causes,
        requestedAtMs,
        byNumber,
      };
      return latest;
    },
    latest: () => latest,
    forget({ daemon, sessionId }: Session): void {
      for (const source of sources.filter((each) => each.daemon === daemon)) {
        source.known = source.known.filter((row) => row.sessionId !== sessionId);
        // If the daemon still lists it, it may be back by the next answer, unchanged or not.
        source.answer = undefined;
      }
      byNumber = undefined;
    },
  };
}
