import { loadavg } from "node:os";
import { join, resolve } from "node:path";
import { describeError } from "@homeward/base";
import { Argument, Command, Option } from "commander";
import { CHECKOUT, createHarness } from "./harness/harness.ts";
import { PEER_NAME } from "./harness/peer.ts";
import { MEASURES, type MeasureName } from "./measures/measures.ts";
import { judge } from "./report/comparison.ts";
import { toMarkdown } from "./report/markdown.ts";
import { record } from "./report/record.ts";
import { describeMachine, type Report } from "./report/report.ts";

const RECORDED = {
  figures: join(CHECKOUT, "bench/figures.json"),
  page: join(CHECKOUT, "docs/benchmarks.md"),
};
const NAMES = Object.keys(MEASURES) as MeasureName[];

interface Options {
  json?: boolean;
  quick?: boolean;
  record?: boolean;
  package?: string;
}

const command = new Command("npm run bench --")
  .description("Measures the packed build beside qwen serve, as docs/benchmarks.md describes.")
  .addArgument(new Argument("[measure...]", "only these").choices(NAMES))
  .option("--json", "print the figures as JSON")
  .option("--quick", "take a tenth of the samples")
  .option("--package <folder>", "measure an installed or built package, and pack nothing")
  .addOption(new Option("--record", "put the figures in docs/benchmarks.md").conflicts("quick"))
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .action(bench);

// An exit ends the servers and removes their files, which a death by signal would not.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(1));

await command.parseAsync().catch((error: unknown) => {
  console.error(`error: ${describeError(error)}`);
  process.exit(1);
});

async function bench(chosen: MeasureName[], options: Options): Promise<void> {
  const { quick = false } = options;
  const [loadBefore = 0] = loadavg();
  // npm has moved to the checkout, but a path is meant from where the user typed it.
  const packageFolder = options.package && resolve(process.env.INIT_CWD ?? ".", options.package);
  const harness = createHarness({ quick, packageFolder });
  const { node } = process.versions;
  const report: Report = { machine: describeMachine(), node, peer: PEER_NAME, quick, measures: {} };

  for (const name of chosen.length > 0 ? chosen : NAMES) {
    console.error(`Measuring ${name}, ${Math.round(process.uptime())} s into the run`);
    const { comparisons, series } = await MEASURES[name](harness);
    report.measures[name] = { loadBefore, comparisons: comparisons.map(judge), series };
    // At once, so that a later measure's failure does not lose this one.
    if (options.record) record(RECORDED, report, NAMES);
  }
  process.stdout.write(options.json ? `${JSON.stringify(report, null, 2)}\n` : toMarkdown(report));
}
