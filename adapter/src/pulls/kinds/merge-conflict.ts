import type { Baseline } from "./baseline.ts";
import type { WatchKind } from "./kind.ts";
import { once, short, staleUnless } from "./kind.ts";

export interface MergeConflict {
  kind: "merge_conflict";
  head: string;
  baseBranch: string;
  /** Set when it was a merge queue that met the conflict. */
  ejection?: string;
}

export const mergeConflict: WatchKind<MergeConflict> = {
  isAutomatic: true,
  needsChecks: false,
  standing: ({ conflicting }) => conflicting,
  find(look, baseline) {
    const { state, conflicting, head, baseBranch } = look.probe;
    const transition = { kind: "merge_conflict", head, baseBranch } as const;
    if (state !== "open") return [];
    if (conflicting) return once(look, topicOf(baseline), transition);
    if (look.ejection?.cause !== "conflict") return [];
    const { id } = look.ejection;
    return once(look, `ejection ${id}`, { ...transition, ejection: id });
  },
  facts: ({ ejection = "" }) => [ejection],
  staleness({ content, topic }, baseline) {
    const holds = content.ejection
      ? content.ejection === baseline.ejection && !baseline.conflicting
      : baseline.conflicting !== false && topic === topicOf(baseline);
    return staleUnless(holds, content, baseline);
  },
  summarize: ({ head, baseBranch, ejection }) =>
    `${short(head)} conflicts ${ejection ? "in the merge queue" : `with ${baseBranch}`}`,
  headline: ({ ejection }) =>
    ejection ? "Merge conflict, so the merge queue removed it" : "Merge conflict",
  describe: ({ baseBranch }, _, showNames) =>
    showNames ? ["", "Base branch:", { untrusted: baseBranch }] : [],
  advice: "Bring the branch up to date with its base, and resolve the conflict.",
};

function topicOf({ conflicts }: Baseline): string {
  return `merge_conflict ${conflicts}`;
}
