import { counted } from "@homeward/base";
import type { Finding } from "./hunt.ts";
import type { Mutant } from "./mutant.ts";

export type MutantReport = Pick<Mutant, "name" | "breaks" | "mistake"> & Finding;

export interface MutantsResult {
  passed: boolean;
  mutants: MutantReport[];
}

const INDENT = " ".repeat(10);

export function describeFinding(report: MutantReport): string[] {
  const label = report.result === "caught" ? report.result : report.result.toUpperCase();
  const heading = `${label.padEnd(INDENT.length)}${report.name} (${report.breaks}): ${report.mistake}`;
  return [heading, ...detailsOf(report).map((line) => INDENT + line)];
}

function detailsOf(report: MutantReport): string[] {
  switch (report.result) {
    case "caught":
      return [
        report.seed === undefined ? report.message : `Seed ${report.seed}: ${report.message}`,
        ...(report.timeline ?? []),
      ];
    case "survived":
      return [
        `${report.breaks} held in ${report.tries} scenarios. What broke instead: ${report.brokeInstead.join(", ") || "nothing"}.`,
        "Either no scenario provokes this defect, or the invariant overlooks it. Close that gap.",
      ];
    case "error":
      return report.message.split("\n");
  }
}

export function describeTotals(
  { passed, mutants }: MutantsResult,
  seconds: number,
  savedSeeds = false,
): string[] {
  const count = (result: MutantReport["result"]): number =>
    mutants.filter((report) => report.result === result).length;
  const counts = `${count("caught")} caught, ${count("survived")} survived, ${counted(count("error"), "error")}`;
  const totals = `${passed ? "Passed" : "Failed"}: ${counted(mutants.length, "mutant")}, ${counts}, ${seconds.toFixed(0)} s.`;
  const searched = mutants.filter((report) => report.result === "caught" && report.tries > 1);
  if (searched.length === 0 || savedSeeds) return ["", totals];
  const advice = `${searched.length} had to be searched for. To make the next run quick, add --save-seeds.`;
  return ["", advice, totals];
}
