import { allCases } from "../cases/all-cases.ts";
import { isWithin, type Profile } from "../harness/case.ts";
import type { Outcome } from "../harness/run-case.ts";

/** A profile is shown only when every case of it, and of those before it, passed or does not apply. */
export interface ProfileVerdict {
  profile: Profile;
  verdict: "shown" | "failed" | "not shown";
  /** Those that a baseline lists too: it excuses the run, not the daemon. */
  failed: string[];
  /** What would let the other cases give a result. */
  needs: { missing: string; cases: string[] }[];
}

type Result = { id: string } & Outcome;

export function judgeProfile(profile: Profile, results: Result[]): ProfileVerdict {
  const own = allCases
    .filter((one) => isWithin(one.profile, profile))
    .map(({ id }) => ({ id, outcome: results.find((result) => result.id === id) }));
  const failed = own.filter(({ outcome }) => outcome?.result === "failed").map(({ id }) => id);
  const needs = [...Map.groupBy(own, ({ outcome }) => needOf(outcome))].flatMap(
    ([missing, cases]) => (missing ? [{ missing, cases: cases.map(({ id }) => id) }] : []),
  );
  const verdict = failed.length > 0 ? "failed" : needs.length > 0 ? "not shown" : "shown";
  return { profile, verdict, failed, needs };
}

export function describeVerdict({ verdict, failed, needs }: ProfileVerdict): string {
  if (verdict === "shown") return verdict;
  if (verdict === "failed") return `failed: ${nameCases(failed)}`;
  const wishes = needs.map(
    ({ missing, cases }) =>
      `${nameCases(cases)} ${cases.length === 1 ? "needs" : "need"} ${missing}`,
  );
  return `not shown: ${wishes.join("; ")}`;
}

function needOf(outcome: Outcome | undefined): string | undefined {
  if (outcome === undefined) return "to be run";
  if (outcome.result === "error") return "a run with no harness error";
  return outcome.result === "skipped" && !outcome.optional ? outcome.missing : undefined;
}

function nameCases(ids: string[]): string {
  return ids.length <= 2 ? ids.join(" and ") : `${ids.length} cases`;
}
