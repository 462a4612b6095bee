import { MINUTE_MS, SECOND_MS } from "@homeward/base";
import { createWorld } from "@homeward/conformance/world";
import { atMost } from "../report/comparison.ts";
import type { Findings } from "../report/report.ts";
import { sum } from "../report/statistics.ts";

const PULLS = 40;
const LIMIT_MS = 8 * SECOND_MS;
/** One fails after another. The steps fall evenly on the minute between two polls. */
const FAILURE_EVERY_MS = 10.5 * SECOND_MS;

/** From a running check's failure until its event is stored, on a virtual clock with no webhook. */
export async function detection(): Promise<Findings> {
  const world = await createWorld();
  const pulls = Array.from({ length: PULLS }, () => world.openPull());
  for (const pull of pulls) await (await world.startSession()).bind(pull);
  await world.adapter.call((adapter) => adapter.start());
  for (const pull of pulls) pull.startCheck("test");
  await world.clock.advance(MINUTE_MS + 0.75 * SECOND_MS);

  const failedAtMs = new Map<number, number>();
  for (const pull of pulls) {
    pull.failCheck("test");
    failedAtMs.set(pull.number, world.clock.now());
    await world.clock.advance(FAILURE_EVERY_MS);
  }
  await world.clock.advance(MINUTE_MS);
  const delaysMs = (await world.events()).map(
    ({ number, detectedAt }) => Date.parse(detectedAt) - Number(failedAtMs.get(number)),
  );
  await world.close();
  if (delaysMs.length !== PULLS)
    throw new Error(`${PULLS} failures made ${delaysMs.length} events.`);

  return {
    comparisons: [
      {
        what: "A failed check is seen, mean",
        unit: "ms",
        ours: sum(delaysMs) / PULLS,
        against: "limit",
        theirs: LIMIT_MS,
        target: atMost(1),
      },
    ],
  };
}
