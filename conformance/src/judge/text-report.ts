import { counted } from "@homeward/base";
import type { Exchange } from "../harness/exchange.ts";
import { type Entry, isExchange } from "../harness/transcript.ts";
import type { CaseReport, Report } from "./report.ts";
import { describeVerdict } from "./verdict.ts";

const LABEL_WIDTH = 8;
const PROFILE_WIDTH = 10;

/** One line for each case, and the whole story for one that needs attention. */
export function describeCase(report: CaseReport): string {
  const indent = (text: string) => text.replace(/^/gm, " ".repeat(LABEL_WIDTH));
  const line = (label: string, rest = "") => `${label.padEnd(LABEL_WIDTH)}${report.id}${rest}`;
  switch (report.result) {
    case "passed":
      if (report.inBaseline) return line("FIXED", " passes, but the baseline lists it");
      return [line("passed"), ...report.notes.map(indent)].join("\n");
    case "skipped":
      return line(
        "skipped",
        ` (${report.optional ? "applies only with" : "needs"} ${report.missing})`,
      );
    case "failed":
      if (report.inBaseline) return line("known", " fails, as the baseline says");
      return `${line("FAILED")}\n${indent(describeFailure(report))}\n`;
    case "error":
      return `${line("ERROR", " (the harness's fault, or the driver's)")}\n${indent(describeFailure(report))}\n`;
  }
}

export function describeFailure(report: CaseReport & { message: string }): string {
  return [
    `Rule (${report.profile}): ${report.rule}`,
    report.message,
    ...report.transcript.map(describeEntry),
    `Repeat: ${report.repeat}`,
  ].join("\n");
}

export function describeTotals(report: Report): string {
  const { counts, reasons, profiles } = report;
  const known = counts.knownFailures > 0 ? ` (${counts.knownFailures} known)` : "";
  const errors = counted(counts.error, "harness error");
  return [
    `${counts.passed} passed, ${counts.failed} failed${known}, ${counts.skipped} skipped, ${errors}`,
    ...profiles.map((one) => one.profile.padEnd(PROFILE_WIDTH) + describeVerdict(one)),
    ...reasons,
    conclude(report),
  ].join("\n");
}

function conclude({ passed, profiles, required }: Report): string {
  if (!passed) return "The run failed.";
  if (profiles.every(({ verdict }) => verdict === "shown")) return "The run passed.";
  const widest = profiles.findLast(({ verdict }) => verdict === "shown")?.profile;
  const shown = widest ? `shows no profile beyond ${widest}` : "shows no profile";
  const hint = required ? "" : " With --require PROFILE, a run fails unless it shows that one.";
  return `Nothing failed unexpectedly, but the run ${shown}.${hint}`;
}

function describeEntry(entry: Entry): string {
  return isExchange(entry) ? describeExchange(entry) : `* ${entry.about}: ${entry.text}`;
}

function describeExchange(exchange: Exchange): string {
  const headers = Object.entries(exchange.requestHeaders).map(
    ([name, value]) => `[${name}: ${value}]`,
  );
  const request = [exchange.request, ...headers, exchange.requestBody ?? ""].join(" ").trim();
  const answer = `${exchange.status ?? "no answer:"} ${exchange.answer}`.trim();
  return `> ${request}\n< ${answer.replace(/\s*\n\s*/g, " ")}`;
}
