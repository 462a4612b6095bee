import { readFileSync } from "node:fs";
import { join } from "node:path";
import { homewardDriver, parseDriver } from "../driver/index.ts";
import { isExchange } from "../harness/transcript.ts";
import { chooseCases, describeCase, judge } from "./index.ts";

export const ourDriver = homewardDriver([
  process.execPath,
  join(import.meta.dirname, "../../../cli/src/main.ts"),
]);

export function readDriver(path: string, environment: Record<string, string>) {
  return { ...parseDriver(readFileSync(path, "utf8"), path), environment };
}

export function coreDriver(fault = "") {
  const path = join(import.meta.dirname, "core-driver.fixture.yaml");
  return readDriver(path, { NODE: process.execPath, FAULT: fault });
}

export function judgeCases(daemon, ids: string[], options = {}) {
  return judge({ daemon, cases: chooseCases("durable", ids), command: "judge", ...options });
}

/** What the terminal would show of every case that went otherwise than expected. */
export function surprises(report) {
  return report.cases
    .filter(
      ({ result, inBaseline }) => !["skipped", inBaseline ? "failed" : "passed"].includes(result),
    )
    .map(describeCase)
    .concat(report.reasons)
    .join("\n");
}

export function exchangesOf({ transcript }) {
  return transcript.filter(isExchange);
}

export function idsWith(result: string, report) {
  return report.cases.filter((one) => one.result === result).map(({ id }) => id);
}
