import type { WatchKind } from "./kind.ts";
import { short, staleUnless } from "./kind.ts";

export interface CiPassed {
  kind: "ci_passed";
  head: string;
}

export const ciPassed: WatchKind<CiPassed> = {
  isAutomatic: true,
  needsChecks: true,
  find: ({ probe: { state, head }, checks, failureOutstanding }) =>
    state === "open" && checks?.verdict === "passing" && failureOutstanding()
      ? [{ transition: { kind: "ci_passed", head } }]
      : [],
  staleness: ({ content }, baseline) =>
    staleUnless((baseline.ci ?? "passing") === "passing", content, baseline),
  summarize: ({ head }) => `CI passed on ${short(head)}`,
  headline: () => "CI passed",
  advice: "The failure reported earlier is gone.",
};
