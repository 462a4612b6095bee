import { junitOf, type TestCase } from "./junit.ts";
import type { CaseReport, Report } from "./report.ts";
import { describeFailure } from "./text-report.ts";
import { describeVerdict } from "./verdict.ts";

/** The file is red exactly when the run is: a known failure is skipped, and a stale one fails. */
export function toJunit(report: Report): string {
  const tests: TestCase[] = report.cases.map((one) => ({
    name: one.id,
    classname: one.profile,
    durationMs: one.durationMs,
    mark: markOf(one),
  }));
  for (const one of report.profiles) {
    const tag = one.profile === report.required ? "failure" : "skipped";
    const mark = { tag, message: describeVerdict(one) } as const;
    tests.push({
      name: one.profile,
      classname: "profile",
      mark: one.verdict === "shown" ? undefined : mark,
    });
  }
  if (!report.passed && tests.every(({ mark }) => !mark || mark.tag === "skipped")) {
    const mark = { tag: "error", message: report.reasons.join(" ") } as const;
    tests.push({ name: "run", classname: "harness", mark });
  }
  return junitOf("homeward conformance", tests);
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
