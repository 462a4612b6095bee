import { writeFileSync } from "node:fs";
import { simulate, toJunit } from "@homeward/conformance/simulation";
import type { JsonOptions } from "../options.ts";
import { print, printJson } from "../terminal/print.ts";
import { prepareFile } from "./conformance.ts";
import { asUsage, loadDriver } from "./conformance-daemon.ts";

const EXIT_INTERRUPTED = 130;

interface SimulateOptions extends JsonOptions {
  runs?: number;
  seed?: number;
  driver?: string;
  junit?: string;
}

export async function conformanceSimulate(options: SimulateOptions): Promise<void> {
  const { runs, seed, junit, json } = options;
  const driver = options.driver === undefined ? undefined : loadDriver(options.driver);
  // Found out now, not after minutes of scenarios.
  if (junit) asUsage(() => prepareFile(junit));
  if (driver) {
    // A driven daemon is ended when this process exits, which a signal's default action would skip.
    const exit = () => process.exit(EXIT_INTERRUPTED);
    process.on("SIGINT", exit).on("SIGTERM", exit);
  }
  const result = await simulate({
    runs,
    seed,
    driver,
    driverFile: options.driver,
    print: json ? () => {} : print,
  });
  if (junit) writeFileSync(junit, toJunit(result));
  if (json) printJson(result);
  if (!result.passed) process.exitCode = 1;
}
