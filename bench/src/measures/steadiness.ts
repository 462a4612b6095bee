import { DAY_MS, HOUR_MS, MINUTE_MS } from "@homeward/base";
import { type Activity, createActivity } from "../harness/activity.ts";
import type { Harness } from "../harness/harness.ts";
import { type Simulation, startSimulation, type Vitals } from "../harness/simulation.ts";
import { atMost, type Comparison } from "../report/comparison.ts";
import { type Findings, MIB } from "../report/report.ts";
import { median } from "../report/statistics.ts";

/** A PR is replaced after 25 days and its events are kept for 30, so by day 60 all should be level. */
const PERIODS = 8;
const DAYS_A_PERIOD = 10;
const POLL_INTERVAL_MS = 8 * HOUR_MS;
const LAST_POLLS = 10;

interface Reading extends Vitals {
  day: number;
  pollMs: number;
}

interface Gauge {
  name: string;
  unit: Comparison["unit"];
  read(reading: Reading): number;
  /** Memory should be flat from the first reading on; a database, once retention has set in. */
  flatFrom: "first" | "retention";
  tolerance: number;
}

const GAUGES: Gauge[] = [
  { name: "Heap", unit: "MiB", read: (r) => r.heapBytes / MIB, flatFrom: "first", tolerance: 1.1 },
  {
    name: "Resident",
    unit: "MiB",
    read: (r) => r.residentBytes / MIB,
    flatFrom: "first",
    tolerance: 1.25,
  },
  { name: "Open files", unit: "", read: (r) => r.openFiles, flatFrom: "first", tolerance: 1.1 },
  { name: "Poll time", unit: "ms", read: (r) => r.pollMs, flatFrom: "first", tolerance: 1.25 },
  {
    name: "daemon.db",
    unit: "MiB",
    read: (r) => r.daemonDatabaseBytes / MIB,
    flatFrom: "retention",
    tolerance: 1.05,
  },
  {
    name: "adapter.db",
    unit: "MiB",
    read: (r) => r.adapterDatabaseBytes / MIB,
    flatFrom: "retention",
    tolerance: 1.05,
  },
];

/** Eighty simulated days of steady work on 1,000 pull requests. */
export async function steadiness(harness: Harness): Promise<Findings> {
  await using simulation = await startSimulation(harness, { gh: false });
  const activity = createActivity(simulation);
  const days = harness.samples(DAYS_A_PERIOD);
  const readings: Reading[] = [];
  for (let period = 1; period <= PERIODS; period += 1) {
    const pollMs = median(await live(simulation, activity, days));
    readings.push({ day: period * days, pollMs, ...(await simulation.vitals()) });
  }
  // Here an event that meets a running turn, or too many live sessions, waits for the next poll.
  for (let poll = 0; poll < LAST_POLLS; poll += 1) {
    activity.hear((await simulation.pollAfter(MINUTE_MS)).prompts);
  }

  const misdelivered: Comparison = {
    what: "Events lost or repeated",
    unit: "",
    ours: activity.countMisdelivered(),
    against: "limit",
    theirs: 0,
    target: atMost(1),
  };
  return {
    comparisons: [...GAUGES.map((gauge) => compare(gauge, readings)), misdelivered],
    series: readings.map(describeReading),
  };
}

/** Returns the time that each poll took. */
async function live(simulation: Simulation, activity: Activity, days: number): Promise<number[]> {
  const pollsMs: number[] = [];
  for (let passedMs = 0; passedMs < days * DAY_MS; passedMs += POLL_INTERVAL_MS) {
    await activity.advance(POLL_INTERVAL_MS / DAY_MS);
    const { pollMs, prompts } = await simulation.pollAfter(POLL_INTERVAL_MS);
    activity.hear(prompts);
    pollsMs.push(pollMs);
    // No timer runs here to offer freed places, so the same events could lose the race for weeks.
    activity.hear((await simulation.pollAfter(MINUTE_MS)).prompts);
    // The stub's own record of its answers would soon outgrow the machine.
    simulation.github.exchanges.length = 0;
  }
  return pollsMs;
}

function compare(gauge: Gauge, readings: Reading[]): Comparison {
  const last = readings.at(-1) as Reading;
  const earlier = readings.at(gauge.flatFrom === "first" ? 0 : -3) as Reading;
  return {
    what: `${gauge.name}, day ${last.day}`,
    unit: gauge.unit,
    ours: gauge.read(last),
    against: `day ${earlier.day}`,
    theirs: gauge.read(earlier),
    target: atMost(gauge.tolerance),
  };
}

function describeReading(reading: Reading): Record<string, number> {
  const columns = GAUGES.map(({ name, unit, read }) => [
    unit ? `${name} (${unit})` : name,
    read(reading),
  ]);
  return { Day: reading.day, ...Object.fromEntries(columns) };
}
