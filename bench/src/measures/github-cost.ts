import { HOUR_MS, MINUTE_MS, SECOND_MS } from "@homeward/base";
import type { Exchange } from "@homeward/testkit/github-stub";
import type { Harness } from "../harness/harness.ts";
import { type Simulation, startSimulation } from "../harness/simulation.ts";
import { atMost } from "../report/comparison.ts";
import type { Findings } from "../report/report.ts";
import { sum } from "../report/statistics.ts";

const POINTS_AN_HOUR = 1800;
const POINTS_WITH_CI = 900;
const RUNNING_CI = 40;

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

/** The same hour by the adapter's own timers, while CI runs on 40 and the rest lie untouched. */
export async function githubCiCost(
  harness: Harness,
  tokenKind: "classic" | "fine-grained",
): Promise<Findings> {
  await using simulation = await startSimulation(harness, { gh: true, tokenKind });
  const { github, followed, pollAfter, pass } = simulation;
  const running = followed.slice(0, RUNNING_CI).map(({ pull }) => pull);
  for (const pull of running) {
    pull.model.updatedAtMs = simulation.nowMs();
    pull.startCheck("build");
  }
  // A new quota, since one that the first look has half spent would slow the polls down.
  await pollAfter(HOUR_MS);
  github.exchanges.length = 0;
  await pass(HOUR_MS);
  const hour = Map.groupBy(github.exchanges.splice(0), ({ resource }) => resource);

  await pass(SECOND_MS);
  running.at(-1)?.failCheck("build");
  if ((await pass(15 * SECOND_MS)).length !== 1) throw new Error("Running CI was not watched.");
  followed.at(-1)?.pull.comment("reviewer", "Is this still wanted?");
  if ((await pass(5 * MINUTE_MS)).length !== 1) throw new Error("A comment went unseen.");

  return {
    comparisons: [
      {
        what: `GitHub points an hour, 40 running CI, ${tokenKind} token`,
        unit: "",
        ours: pointsOf(hour.get("graphql") ?? []),
        against: "limit",
        theirs: POINTS_WITH_CI,
        target: atMost(1),
      },
      {
        what: "Its REST calls that cost quota",
        unit: "",
        ours: pointsOf(hour.get("core") ?? []),
        against: "all",
        theirs: hour.get("core")?.length ?? 0,
      },
    ],
  };
}

function pointsOf(exchanges: Exchange[]): number {
  return sum(exchanges.map(({ cost }) => cost));
}

/** A watch that had stopped would be cheap too. */
async function checkStillWatching({ followed, pollAfter }: Simulation): Promise<void> {
  followed.at(-1)?.pull.failCheck("lint");
  const prompts: string[] = [];
  for (let poll = 0; poll < 5; poll += 1) prompts.push(...(await pollAfter(MINUTE_MS)).prompts);
  if (prompts.length !== 1) {
    throw new Error(`After the quiet hour, one failed check made ${prompts.length} prompts.`);
  }
}
