import { HOUR_MS, MINUTE_MS } from "@homeward/base";
import type { Exchange } from "@homeward/testkit/github-stub";
import type { Harness } from "../harness/harness.ts";
import { type Simulation, startSimulation } from "../harness/simulation.ts";
import { atMost } from "../report/comparison.ts";
import type { Findings } from "../report/report.ts";
import { sum } from "../report/statistics.ts";

const POINTS_AN_HOUR = 1800;

/** What the stub charges for one simulated hour of 60 polls, after the first look at each PR. */
export async function githubCost(harness: Harness): Promise<Findings> {
  await using simulation = await startSimulation(harness, { gh: true });
  const { exchanges } = simulation.github;
  exchanges.length = 0;
  for (let passedMs = 0; passedMs < HOUR_MS; passedMs += MINUTE_MS) {
    await simulation.pollAfter(MINUTE_MS);
  }
  const hour = exchanges.splice(0);
  await checkStillWatching(simulation);

  const graphql = hour.filter(({ resource }) => resource === "graphql");
  const points = pointsOf(graphql);
  const limit = { unit: "", against: "limit", target: atMost(1) } as const;
  const byQuery = Map.groupBy(graphql, ({ operation }) => operation);
  return {
    comparisons: [
      { ...limit, what: "GitHub points an hour", ours: points, theirs: POINTS_AN_HOUR },
      ...byQuery.entries().map(([name, own]) => ({
        what: `Of those, for the query ${name}`,
        unit: limit.unit,
        ours: pointsOf(own),
        against: "all",
        theirs: points,
      })),
      { ...limit, what: "REST calls an hour", ours: hour.length - graphql.length, theirs: 0 },
    ],
  };
}

function pointsOf(exchanges: Exchange[]): number {
  return sum(exchanges.map(({ cost }) => cost));
}

/** A watch that had stopped would be cheap too. */
async function checkStillWatching({ followed, pollAfter }: Simulation): Promise<void> {
  followed.at(-1)?.pull.failCheck("lint");
  const { prompts } = await pollAfter(MINUTE_MS);
  if (prompts.length !== 1) {
    throw new Error(`After the quiet hour, one failed check made ${prompts.length} prompts.`);
  }
}
