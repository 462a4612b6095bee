import type { Case, Profile } from "../harness/case.ts";
import type { Exchange } from "../harness/exchange.ts";
import type { CaseRun, Outcome } from "../harness/run-case.ts";
import { type Entry, isExchange, lastEntries } from "../harness/transcript.ts";
import { judgeProfile, type ProfileVerdict } from "./verdict.ts";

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
    /** More of them, among the kills and starts, and what the agent got. */
    transcript: Entry[];
  };

export interface Report {
  /** Nothing unexpected failed. Only `profiles` says what the daemon was shown to do. */
  passed: boolean;
  profiles: ProfileVerdict[];
  required?: Profile;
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
  { outcome, notes, transcript }: CaseRun,
  circumstances: Circumstances,
): CaseReport {
  const entries = "message" in outcome ? transcript : [];
  const shown = {
    exchanges: entries.filter(isExchange).slice(-SHOWN_EXCHANGES),
    transcript: lastEntries(entries),
  };
  return { id, profile, rule, ...outcome, ...circumstances, notes, ...shown };
}

export interface Plan {
  seed: number;
  /** Each of these gets a verdict. */
  profiles: Profile[];
  required: Profile | undefined;
}

export function summarize(cases: CaseReport[], plan: Plan, harnessError?: string): Report {
  const { seed, required } = plan;
  const profiles = plan.profiles.map((profile) => judgeProfile(profile, cases));
  const unmet = profiles.find(
    ({ profile, verdict }) => profile === required && verdict !== "shown",
  );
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
    ...(unmet ? [`The ${required} profile is required, and was not shown.`] : []),
  ];
  return {
    passed: reasons.length === 0,
    profiles,
    ...(required && { required }),
    reasons,
    counts,
    seed,
    ...(harnessError && { harnessError }),
    cases,
  };
}
