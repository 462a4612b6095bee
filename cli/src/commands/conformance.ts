import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import {
  type CaseReport,
  chooseCases,
  describeCase,
  describeTotals,
  isWithin,
  judge,
  type Profile,
  parseBaseline,
  toJunit,
} from "@homeward/conformance/judge";
import { readText } from "../home/read-text.ts";
import type { JsonOptions } from "../options.ts";
import { print, printError, printJson } from "../terminal/print.ts";
import { table } from "../terminal/table.ts";
import { UsageError } from "../usage-error.ts";
import { asUsage, chooseDaemon, type DaemonChoice } from "./conformance-daemon.ts";

const EXIT_INTERRUPTED = 130;

interface ListOptions extends JsonOptions {
  profile: Profile;
}

interface ConformanceOptions extends ListOptions, DaemonChoice {
  require?: Profile;
  case?: string[];
  baseline?: string;
  junit?: string;
  seed?: number;
  kills?: number;
  histories?: number;
}

export async function conformance(options: ConformanceOptions): Promise<void> {
  const { baseline, junit, json } = options;
  if (options.require && !isWithin(options.require, options.profile)) {
    throw new UsageError(
      `--profile ${options.profile} leaves out cases that --require ${options.require} needs. Leave out --profile.`,
    );
  }
  const plan = {
    ...chooseDaemon(options),
    cases: asUsage(() => chooseCases(options.profile, options.case)),
    baseline: asUsage(() => (baseline ? parseBaseline(readText(baseline), baseline) : [])),
  };
  // Found out now, not after minutes of cases.
  if (junit) asUsage(() => prepareFile(junit));

  const report = await judge({
    ...plan,
    seed: options.seed,
    kills: options.kills,
    histories: options.histories,
    require: options.require,
    signal: interruption(),
    onCase: json ? undefined : printCase,
  });
  if (junit) writeFileSync(junit, toJunit(report));
  if (json) printJson(report);
  else print(`\n${describeTotals(report)}`);
  if (!report.passed) process.exitCode = 1;
}

export function listCases({ profile, json }: ListOptions): void {
  const cases = chooseCases(profile).map(({ id, profile, rule }) => ({ id, profile, rule }));
  if (json) printJson(cases);
  else print(table(cases.map(Object.values)).join("\n"));
}

function printCase(report: CaseReport): void {
  const expected = report.inBaseline ? "failed" : "passed";
  if (report.result === "passed" && !report.inBaseline) print(describeCase(report));
  else print(describeCase(report), [expected, "skipped"].includes(report.result) ? "dim" : "red");
}

/** Empties it, so that a run which ends early leaves no earlier run's pass behind. */
export function prepareFile(path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, "");
}

function interruption(): AbortSignal {
  const controller = new AbortController();
  function interrupt(): void {
    if (controller.signal.aborted) process.exit(EXIT_INTERRUPTED);
    printError("Stopping after this case. Interrupt again to stop now.");
    controller.abort();
  }
  process.on("SIGINT", interrupt).on("SIGTERM", interrupt);
  return controller.signal;
}
