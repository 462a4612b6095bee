import { alternate, timeMs } from "../harness/alternate.ts";
import type { Harness } from "../harness/harness.ts";
import { homeward, NO_QUEUE_LIMIT, newPlace } from "../harness/homeward.ts";
import { preparePeer } from "../harness/peer.ts";
import { ownProgram, type Server, startServer } from "../harness/server.ts";
import { newAlert, openBusySession } from "../harness/sessions.ts";
import { atMost, type Comparison } from "../report/comparison.ts";
import type { Findings } from "../report/report.ts";
import { median, p99 } from "../report/statistics.ts";

const ROUNDS = 2000;
const WARM_UP = 600;
const PAUSE_MS = 2;

/** One client sends one prompt at a time to a session whose agent is busy, and waits for the 202. */
export async function admission(harness: Harness): Promise<Findings> {
  const place = newPlace(harness);
  await using peer = await preparePeer(harness);
  await using ours = await startServer(homeward(harness, place, NO_QUEUE_LIMIT));
  await using theirs = await startServer(peer);
  await using bare = await startServer(ownProgram("synced-write", harness.folder("bare")));
  const ourPath = await openBusySession(ours.client, place.workspace);
  const theirPath = await openBusySession(theirs.client, peer.workspace);
  await peer.untilModelIsAsked();

  const times = await alternate(
    { rounds: harness.samples(ROUNDS), warmUp: WARM_UP, pauseMs: PAUSE_MS },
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
