import { chooseMutants, runMutants } from "@homeward/conformance/mutants";
import type { JsonOptions } from "../options.ts";
import { print, printJson } from "../terminal/print.ts";
import { asUsage } from "./conformance-daemon.ts";

interface MutantsOptions extends JsonOptions {
  timeline?: boolean;
  saveSeeds?: boolean;
}

export async function conformanceMutants(names: string[], options: MutantsOptions): Promise<void> {
  const { timeline = false, saveSeeds = false, json } = options;
  const result = await runMutants({
    mutants: asUsage(() => chooseMutants(names)),
    withTimelines: timeline,
    saveSeeds,
    print: json ? () => {} : print,
  });
  if (json) printJson(result);
  if (!result.passed) process.exitCode = 1;
}
