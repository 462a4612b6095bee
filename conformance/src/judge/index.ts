export { isWithin, PROFILES, type Profile } from "../harness/case.ts";
export { parseBaseline } from "./baseline.ts";
export { chooseCases, type JudgeOptions, judge } from "./judge.ts";
export { toJunit } from "./junit-report.ts";
export type { CaseReport } from "./report.ts";
export { describeCase, describeTotals } from "./text-report.ts";
