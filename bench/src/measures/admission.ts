import { atMost, type Comparison } from "../report/comparison.ts";
import type { Findings } from "../report/report.ts";
import { median, p99 } from "../report/statistics.ts";
import { alternate, timeMs } from "../rig/alternate.ts";
import { homeward, NO_QUEUE_LIMIT, newPlace } from "../rig/homeward.ts";
import { preparePeer } from "../rig/peer.ts";
import type { Rig } from "../rig/rig.ts";
import { ownProgram, type Server, startServer } from "../rig/server.ts";
import { newAlert, openBusySession } from "../rig/sessions.ts";

const ROUNDS = 2000;
const WARM_UP = 600;
const PAUSE_MS = 2;

/** One client sends one prompt at a time to a session whose agent is busy, and waits for the 202. */
export async function admission(rig: Rig): Promise<Findings> {
  const place = newPlace(rig);
  await using peer = await preparePeer(rig);
  await using ours = await startServer(homeward(rig, place, NO_QUEUE_LIMIT));
  await using theirs = await startServer(peer);
  await using bare = await startServer(ownProgram("synced-write", rig.folder("bare")));
  const ourPath = await openBusySession(ours.client, place.workspace);
  const theirPath = await openBusySession(theirs.client, peer.workspace);
  await peer.untilModelIsAsked();

  const times = await alternate(
    { rounds: rig.samples(ROUNDS), warmUp: WARM_UP, pauseMs: PAUSE_MS },
    {
      ours: () => timeAdmission(ours, ourPath),
      peer: () => timeAdmission(theirs, theirPath),
      bare: () => timeAdmission(bare, ourPath),
    },
  );

  const comparisons = Object.entries({ median, p99 }).flatMap(([name, of]): Comparison[] => {
    const figure = { what: `Admission, ${name}`, unit: "ms", ours: of(times.ours) } as const;
    return [
      { ...figure, against: "peer", theirs: of(times.peer), target: { bound: "below", ratio: 1 } },
      { ...figure, against: "one synced write", theirs: of(times.bare), target: atMost(1.25) },
    ];
  });
  return { comparisons };
}

function timeAdmission({ client }: Server, path: string): Promise<number> {
  const body = newAlert();
  return timeMs(() => client.send("POST", path, body));
}
