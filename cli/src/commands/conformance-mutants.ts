import { chooseMutants, runMutants } from "@homeward/conformance/mutants";
import type { JsonOptions } from "../options.ts";
import { print, printJson } from "../terminal/print.ts";
import { table } from "../terminal/table.ts";
import { asUsage } from "./conformance-daemon.ts";

interface MutantsOptions extends JsonOptions {
  list?: boolean;
  timeline?: boolean;
  saveSeeds?: boolean;
}

export async function conformanceMutants(names: string[], options: MutantsOptions): Promise<void> {
  const { timeline = false, saveSeeds = false, json } = options;
  const mutants = asUsage(() => chooseMutants(names));
  if (options.list) {
    if (json) printJson(mutants.map(({ breaks, name, mistake }) => ({ breaks, name, mistake })));
    else
      print(table(mutants.map(({ breaks, name, mistake }) => [breaks, name, mistake])).join("\n"));
    return;
  }
  const result = await runMutants({
    mutants,
    withTimelines: timeline,
    saveSeeds,
    print: json ? () => {} : print,
  });
  if (json) printJson(result);
  if (!result.passed) process.exitCode = 1;
}
