import { join } from "node:path";
import { openDatabase } from "@homeward/base";
import { alternate } from "../harness/alternate.ts";
import type { Harness } from "../harness/harness.ts";
import { homeward, NO_QUEUE_LIMIT, newPlace } from "../harness/homeward.ts";
import { createLoad } from "../harness/load.ts";
import { preparePeer } from "../harness/peer.ts";
import { ownProgram, startServer } from "../harness/server.ts";
import { openBusySession } from "../harness/sessions.ts";
import type { Findings } from "../report/report.ts";
import { median } from "../report/statistics.ts";

const ROUNDS = 5;
const PAUSE_MS = 100;

/** 32 clients send prompts with distinct keys to one busy session. */
export async function throughput(harness: Harness): Promise<Findings> {
  const place = newPlace(harness);
  await using peer = await preparePeer(harness);
  await using ours = await startServer(homeward(harness, place, NO_QUEUE_LIMIT));
  await using theirs = await startServer(peer);
  await using bare = await startServer(ownProgram("validated-route", harness.folder("bare")));
  const ourPath = await openBusySession(ours.client, place.workspace);
  const atOurs = createLoad(ours, ourPath);
  const atBare = createLoad(bare, ourPath);
  const atPeer = createLoad(theirs, await openBusySession(theirs.client, peer.workspace));
  await peer.untilModelIsAsked();

  const rates = await alternate(
    { rounds: harness.samples(ROUNDS), warmUp: 1, pauseMs: PAUSE_MS },
    { ours: atOurs.burst, bare: atBare.burst, peer: atPeer.burst },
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

/** The distinct keys that a dead daemon left on disk, each with the turn that it admitted. */
function countCommittedKeys(home: string): number {
  using database = openDatabase(join(home, "daemon.db"));
  const count = database.prepare(
    `SELECT count(DISTINCT key) AS keys FROM idempotency_keys AS used
     JOIN turns ON turns.session_id = used.session_id AND turns.id = used.prompt_id`,
  );
  return Number(count.get()?.keys);
}
