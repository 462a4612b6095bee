import { setTimeout as sleep } from "node:timers/promises";
import { SECOND_MS } from "@homeward/base";
import type { Harness } from "../harness/harness.ts";
import { githubChannel, homeward, newPlace } from "../harness/homeward.ts";
import { listOurBindings, listPeerBindings } from "../harness/list-bindings.ts";
import { preparePeer } from "../harness/peer.ts";
import { residentBytes, untilAtRest } from "../harness/process-tree.ts";
import { seedSessions } from "../harness/seed.ts";
import { type Server, startServer } from "../harness/server.ts";
import type { Pr } from "../harness/sessions.ts";
import { serveQuietPulls, untilWatching } from "../harness/watch.ts";
import { atMost } from "../report/comparison.ts";
import { type Findings, MIB } from "../report/report.ts";

/** Long enough for V8 to give back what a start left behind, in every process. */
const IDLE_MS = 15 * SECOND_MS;

/** Resident memory of the whole process tree, at rest after one listing of the 1,000 sessions. */
export async function memory(harness: Harness): Promise<Findings> {
  await using opened = new AsyncDisposableStack();
  const { github, pulls } = await serveQuietPulls();
  opened.defer(github.close);
  const peer = opened.use(await preparePeer(harness));
  peer.storeSessions(pulls);

  const ours = opened.use(await startSeeded(harness, pulls, {}));
  const watching = opened.use(await startSeeded(harness, pulls, { github: githubChannel(github) }));
  const theirs = opened.use(await startServer(peer));
  await untilWatching(watching.client);
  await untilAtRest(theirs);
  await listOurBindings(ours.client);
  await listPeerBindings(theirs.client, peer.workspace);
  await sleep(IDLE_MS);

  const beside = { unit: "MiB", against: "peer", theirs: residentBytes(theirs) / MIB } as const;
  return {
    comparisons: [
      { ...beside, what: "Idle memory", ours: residentBytes(ours) / MIB, target: atMost(1 / 4) },
      {
        ...beside,
        what: "Idle memory, 1,000 PRs watched",
        ours: residentBytes(watching) / MIB,
        target: atMost(1 / 4),
      },
    ],
  };
}

async function startSeeded(harness: Harness, prs: Pr[], channels: object): Promise<Server> {
  const place = newPlace(harness);
  await seedSessions(place, prs);
  return startServer(homeward(harness, place, { channels }));
}
