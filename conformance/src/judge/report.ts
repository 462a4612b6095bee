import type { Exchange } from "../trial/exchange.ts";
import type { CaseRun, Outcome } from "../trial/run-case.ts";
import type { Case, Profile } from "../trial/trial.ts";

const SHOWN_EXCHANGES = 8;

interface Circumstances {
  durationMs: number;
  inBaseline: boolean;
  /** The command that runs this case again. */
  repeat: string;
}

export type CaseReport = { id: string; profile: Profile; rule: string } & Outcome &
  Circumstances & {
    notes: string[];
    /** The last ones before a failure or an error. */
    exchanges: Exchange[];
  };

export interface Report {
  passed: boolean;
  /** Why the run did not pass, in sentences. */
  reasons: string[];
  counts: Record<Outcome["result"], number> & { knownFailures: number };
  seed: number;
  /** Why the run ended early, or could not begin. */
  harnessError?: string;
  cases: CaseReport[];
}

export function reportCase(
  { id, profile, rule }: Case,
  { outcome, notes, exchanges }: CaseRun,
  circumstances: Circumstances,
): CaseReport {
  const shown = "message" in outcome ? exchanges.slice(-SHOWN_EXCHANGES) : [];
  return { id, profile, rule, ...outcome, ...circumstances, notes, exchanges: shown };
}

export function summarize(cases: CaseReport[], seed: number, harnessError?: string): Report {
  const having = (result: Outcome["result"], inBaseline?: boolean) =>
    cases.filter(
      (one) => one.result === result && (inBaseline ?? one.inBaseline) === one.inBaseline,
    );
  const naming = (words: string, found: CaseReport[]) =>
    found.length === 0 ? [] : [`${words}: ${found.map(({ id }) => id).join(", ")}.`];

  const counts = {
    passed: having("passed").length,
    failed: having("failed").length,
    skipped: having("skipped").length,
    error: having("error").length + (harnessError ? 1 : 0),
    knownFailures: having("failed", true).length,
  };
  const reasons = [
    ...(harnessError ? [`Harness error: ${harnessError}`] : []),
    ...naming("Failed", having("failed", false)),
    ...naming("Harness errors", having("error")),
    ...naming("These pass now, so take them out of the baseline", having("passed", true)),
    ...(counts.passed + counts.failed === 0 ? ["No case ran."] : []),
  ];
  return {
    passed: reasons.length === 0,
    reasons,
    counts,
    seed,
    ...(harnessError && { harnessError }),
    cases,
  };
}
