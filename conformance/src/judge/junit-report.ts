import { stripVTControlCharacters } from "node:util";
import { html } from "hono/html";
import type { CaseReport, Report } from "./report.ts";
import { describeFailure } from "./text-report.ts";

/** XML 1.0 cannot hold these, even escaped. */
const NOT_XML = /[^\P{Cc}\t\n]|[\p{Cs}\ufffe\uffff]/gu;

interface TestCase {
  name: string;
  classname: string;
  durationMs?: number;
  mark?: { tag: "failure" | "error" | "skipped"; message: string; text?: string } | undefined;
}

/** The file is red exactly when the run is: a known failure is skipped, and a stale one fails. */
export function toJunit(report: Report): string {
  const tests: TestCase[] = report.cases.map((one) => ({
    name: one.id,
    classname: one.profile,
    durationMs: one.durationMs,
    mark: markOf(one),
  }));
  const count = (tag: string) => tests.filter(({ mark }) => mark?.tag === tag).length;
  if (!report.passed && count("failure") + count("error") === 0) {
    const mark = { tag: "error", message: report.reasons.join(" ") } as const;
    tests.push({ name: "run", classname: "harness", mark });
  }
  const totals = `tests="${tests.length}" failures="${count("failure")}" errors="${count("error")}" skipped="${count("skipped")}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    "<testsuites>",
    `  <testsuite name="homeward conformance" ${totals}>`,
    ...tests.map((test) => `    ${writeTest(test)}`),
    "  </testsuite>",
    "</testsuites>\n",
  ].join("\n");
}

function markOf(report: CaseReport): TestCase["mark"] {
  switch (report.result) {
    case "passed":
      if (!report.inBaseline) return undefined;
      return { tag: "failure", message: "It passes now, so take it out of the baseline." };
    case "skipped":
      return { tag: "skipped", message: `Needs ${report.missing}.` };
    case "failed":
      if (report.inBaseline) return { tag: "skipped", message: `Known failure: ${report.message}` };
      return { tag: "failure", message: report.message, text: describeFailure(report) };
    case "error":
      return { tag: "error", message: report.message, text: describeFailure(report) };
  }
}

function writeTest({ name, classname, durationMs = 0, mark }: TestCase): string {
  const open = `<testcase name="${name}" classname="${classname}" time="${durationMs / 1000}"`;
  if (!mark) return `${open}/>`;
  const { tag, message, text = "" } = mark;
  return `${open}><${tag} message="${toXml(message)}">${toXml(text)}</${tag}></testcase>`;
}

function toXml(text: string): string {
  return String(html`${stripVTControlCharacters(text).replace(NOT_XML, "\ufffd")}`);
}
