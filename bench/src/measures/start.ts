import { alternate } from "../harness/alternate.ts";
import type { Harness } from "../harness/harness.ts";
import { homeward, newPlace } from "../harness/homeward.ts";
import { preparePeer } from "../harness/peer.ts";
import { seedSessions } from "../harness/seed.ts";
import { type Program, startServer } from "../harness/server.ts";
import { unwatchedPrs } from "../harness/sessions.ts";
import { atMost } from "../report/comparison.ts";
import type { Findings } from "../report/report.ts";
import { median } from "../report/statistics.ts";

const SESSIONS = 1000;
const ROUNDS = 7;
const PAUSE_MS = 100;

/** From the spawn to the first 200 of `GET /health`, with 1,000 sessions stored. */
export async function start(harness: Harness): Promise<Findings> {
  const prs = unwatchedPrs(SESSIONS);
  const place = newPlace(harness);
  await seedSessions(place, prs);
  const ours = homeward(harness, place);
  await using peer = await preparePeer(harness);
  peer.storeSessions(prs);

  // Both keep Node's compile cache, which the first start fills.
  const contestants = { ours: () => timeStart(ours), peer: () => timeStart(peer) };
  const first = await alternate({ rounds: 1, warmUp: 0, pauseMs: PAUSE_MS }, contestants);
  const later = await alternate(
    { rounds: harness.samples(ROUNDS), warmUp: 0, pauseMs: PAUSE_MS },
    contestants,
  );

  const beside = { unit: "ms", against: "peer" } as const;
  return {
    comparisons: [
      {
        ...beside,
        what: "Start to first answer",
        ours: median(later.ours),
        theirs: median(later.peer),
        target: atMost(1 / 3),
      },
      {
        ...beside,
        what: "Start, first after an install",
        ours: median(first.ours),
        theirs: median(first.peer),
      },
    ],
  };
}

async function timeStart(program: Program): Promise<number> {
  await using server = await startServer(program);
  return server.startMs;
}
