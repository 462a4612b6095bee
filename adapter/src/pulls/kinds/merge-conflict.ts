import type { Baseline } from "./baseline.ts";
import type { WatchKind } from "./kind.ts";
import { short, staleUnless } from "./kind.ts";

export interface MergeConflict {
  kind: "merge_conflict";
  head: string;
  baseBranch: string;
}

export const mergeConflict: WatchKind<MergeConflict> = {
  isAutomatic: true,
  needsChecks: false,
  standing: ({ conflicting }) => conflicting,
  find: ({ probe: { state, conflicting, head, baseBranch } }, baseline) =>
    state === "open" && conflicting
      ? { topic: topicOf(baseline), transition: { kind: "merge_conflict", head, baseBranch } }
      : undefined,
  staleness: ({ content, topic }, baseline) =>
    staleUnless(baseline.conflicting !== false && topic === topicOf(baseline), content, baseline),
  summarize: ({ head, baseBranch }) => `${short(head)} conflicts with ${baseBranch}`,
  headline: () => "Merge conflict",
  describe: ({ baseBranch }, _, showNames) =>
    showNames ? ["", "Base branch:", { untrusted: baseBranch }] : [],
  advice: "Bring the branch up to date with its base, and resolve the conflict.",
};

function topicOf({ conflicts }: Baseline): string {
  return `merge_conflict ${conflicts}`;
}
