import { alternate, timeMs } from "../harness/alternate.ts";
import type { Client } from "../harness/client.ts";
import type { Harness } from "../harness/harness.ts";
import { homeward, newPlace } from "../harness/homeward.ts";
import { type BoundSession, listOurBindings, listPeerBindings } from "../harness/list-bindings.ts";
import { preparePeer } from "../harness/peer.ts";
import { untilAtRest } from "../harness/process-tree.ts";
import { seedSessions } from "../harness/seed.ts";
import { startServer } from "../harness/server.ts";
import { bind, type Pr, unwatchedPrs } from "../harness/sessions.ts";
import { atMost } from "../report/comparison.ts";
import type { Findings } from "../report/report.ts";
import { median } from "../report/statistics.ts";

const ROUNDS = 11;
const WARM_UP = 2;
const PAUSE_MS = 20;
const BINDINGS = "/sessions/pr-bindings";

/** A daemon with one sleeping session for each of `prs`. */
interface Catalog {
  prs: Pr[];
  sessionIds: string[];
  list(): Promise<BoundSession[]>;
  rebind(sessionId: string, pr: Pr): unknown;
}

/** The time until a client has parsed every binding. */
export async function bindings(harness: Harness): Promise<Findings> {
  await using opened = new AsyncDisposableStack();
  const small = await ourCatalog(harness, opened, 1000);
  const large = await ourCatalog(harness, opened, 10_000);
  const peer = await peerCatalog(harness, opened, 1000);

  const first = await alternate(
    { rounds: 1, warmUp: 0, pauseMs: PAUSE_MS },
    { ours: () => timeList(small), peer: () => timeList(peer) },
  );
  const times = await alternate(
    { rounds: harness.samples(ROUNDS), warmUp: WARM_UP, pauseMs: PAUSE_MS },
    {
      changed: changing(small),
      unchanged: () => timeList(small),
      withEtag: () => timeRevalidation(small.client),
      large: changing(large),
      peer: changing(peer),
    },
  );

  const beside = { unit: "ms", against: "peer", theirs: median(times.peer) } as const;
  const changedMs = median(times.changed);
  return {
    comparisons: [
      {
        ...beside,
        what: "1,000 bindings, after a change",
        ours: changedMs,
        target: atMost(1 / 200),
      },
      { ...beside, what: "1,000 bindings, unchanged", ours: median(times.unchanged) },
      {
        ...beside,
        what: "1,000 bindings, with their ETag",
        ours: median(times.withEtag),
        target: atMost(1 / 200),
      },
      {
        ...beside,
        what: "1,000 bindings, first after a start",
        ours: median(first.ours),
        theirs: median(first.peer),
      },
      {
        what: "10,000 bindings, after a change",
        unit: "ms",
        ours: median(times.large),
        against: "our 1,000",
        theirs: changedMs,
        target: atMost(12),
      },
    ],
  };
}

async function ourCatalog(
  harness: Harness,
  opened: AsyncDisposableStack,
  size: number,
): Promise<Catalog & { client: Client }> {
  const place = newPlace(harness);
  const prs = unwatchedPrs(size);
  const sessionIds = await seedSessions(place, prs);
  const { client } = opened.use(await startServer(homeward(harness, place)));
  return {
    prs,
    sessionIds,
    client,
    list: () => listOurBindings(client),
    rebind: (sessionId, pr) => bind(client, sessionId, pr),
  };
}

async function peerCatalog(
  harness: Harness,
  opened: AsyncDisposableStack,
  size: number,
): Promise<Catalog> {
  const peer = opened.use(await preparePeer(harness));
  const prs = unwatchedPrs(size);
  const sessionIds = peer.storeSessions(prs);
  const server = opened.use(await startServer(peer));
  await untilAtRest(server);
  const list = (): Promise<BoundSession[]> => listPeerBindings(server.client, peer.workspace);
  return { prs, sessionIds, list, rebind: peer.rebind };
}

/** Before each listing, one more pull request closes. */
function changing(catalog: Catalog): () => Promise<number> {
  return async () => {
    const index = catalog.prs.findIndex(({ state }) => state !== "closed");
    const closed = Object.assign(catalog.prs[index] as Pr, { state: "closed" });
    await catalog.rebind(catalog.sessionIds[index] as string, closed);
    return timeList(catalog);
  };
}

/** As a channel asks while nothing changes. Other turns have changed the list, so the tag is fetched first. */
async function timeRevalidation(client: Client): Promise<number> {
  const { etag } = await client.revalidate(BINDINGS, '"none"');
  return timeMs(async () => {
    const { status } = await client.revalidate(BINDINGS, etag);
    if (status !== 304) throw new Error(`Unchanged bindings were answered with ${status}.`);
  });
}

/** An answer that is stale or lacks a session does not count. */
async function timeList({ list, prs, sessionIds }: Catalog): Promise<number> {
  let listed: BoundSession[] = [];
  const listMs = await timeMs(async () => {
    listed = await list();
  });
  const states = new Map(listed.map((session) => [session.sessionId, session.prs?.[0]?.state]));
  const wrong = sessionIds.filter((id, index) => states.get(id) !== (prs[index]?.state ?? "open"));
  if (wrong.length === 0) return listMs;
  throw new Error(`A list of ${sessionIds.length} bindings lacked or misstated ${wrong.length}.`);
}
