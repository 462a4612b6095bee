import type { Findings } from "../report/report.ts";
import { median } from "../report/statistics.ts";
import { alternate } from "../rig/alternate.ts";
import { gather } from "../rig/crowd.ts";
import { homeward, NO_QUEUE_LIMIT, newPlace } from "../rig/homeward.ts";
import { countCommittedKeys } from "../rig/key-store.ts";
import { preparePeer } from "../rig/peer.ts";
import type { Rig } from "../rig/rig.ts";
import { ownProgram, startServer } from "../rig/server.ts";
import { openBusySession } from "../rig/sessions.ts";

const ROUNDS = 5;
const PAUSE_MS = 100;

/** 32 clients send prompts with distinct keys to one busy session. */
export async function throughput(rig: Rig): Promise<Findings> {
  const place = newPlace(rig);
  await using peer = await preparePeer(rig);
  await using ours = await startServer(homeward(rig, place, NO_QUEUE_LIMIT));
  await using theirs = await startServer(peer);
  await using bare = await startServer(ownProgram("validated-route", rig.folder("bare")));
  const ourPath = await openBusySession(ours.client, place.workspace);
  const atOurs = gather(ours, ourPath);
  const atBare = gather(bare, ourPath);
  const atPeer = gather(theirs, await openBusySession(theirs.client, peer.workspace));
  await peer.untilModelIsAsked();

  const rates = await alternate(
    { rounds: rig.samples(ROUNDS), warmUp: 1, pauseMs: PAUSE_MS },
    { ours: atOurs.rush, bare: atBare.rush, peer: atPeer.rush },
  );
  await Promise.all([ours.kill(), theirs.kill()]);
  const committed = countCommittedKeys(place.home);
  if (committed !== atOurs.admitted()) {
    throw new Error(
      `Homeward admitted ${atOurs.admitted()} prompts, but stored ${committed} keys.`,
    );
  }

  const figure = {
    what: "Durable admissions",
    unit: "a second",
    ours: median(rates.ours),
  } as const;
  return {
    comparisons: [
      {
        ...figure,
        against: "validated route",
        theirs: median(rates.bare),
        target: { bound: "at-least", ratio: 0.5 },
      },
      { ...figure, against: "peer", theirs: median(rates.peer) },
    ],
  };
}
