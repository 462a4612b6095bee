import { setTimeout as sleep } from "node:timers/promises";
import { SECOND_MS } from "@homeward/base";
import { atMost } from "../report/comparison.ts";
import { type Findings, MIB } from "../report/report.ts";
import { githubChannel, homeward, newPlace } from "../rig/homeward.ts";
import { listOurBindings, listPeerBindings } from "../rig/list-bindings.ts";
import { preparePeer } from "../rig/peer.ts";
import { residentBytes, untilAtRest } from "../rig/process-tree.ts";
import type { Rig } from "../rig/rig.ts";
import { seedSessions } from "../rig/seed.ts";
import { type Server, startServer } from "../rig/server.ts";
import type { Pr } from "../rig/sessions.ts";
import { serveQuietPulls, untilWatching } from "../rig/watch.ts";

/** Long enough for V8 to give back what a start left behind, in every process. */
const IDLE_MS = 15 * SECOND_MS;

/** Resident memory of the whole process tree, at rest after one listing of the 1,000 sessions. */
export async function memory(rig: Rig): Promise<Findings> {
  await using opened = new AsyncDisposableStack();
  const { github, pulls } = await serveQuietPulls();
  opened.defer(github.close);
  const peer = opened.use(await preparePeer(rig));
  peer.storeSessions(pulls);

  const ours = opened.use(await startSeeded(rig, pulls, {}));
  const watching = opened.use(await startSeeded(rig, pulls, { github: githubChannel(github) }));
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
      { ...beside, what: "Idle memory, 1,000 PRs watched", ours: residentBytes(watching) / MIB },
    ],
  };
}

async function startSeeded(rig: Rig, prs: Pr[], channels: object): Promise<Server> {
  const place = newPlace(rig);
  await seedSessions(place, prs);
  return startServer(homeward(rig, place, { channels }));
}
