import type { Baseline } from "./baseline.ts";
import type { Look, WatchKind } from "./kind.ts";
import { once, short, staleUnless } from "./kind.ts";

export interface ReadyToMerge {
  kind: "ready_to_merge";
  head: string;
}

export const readyToMerge: WatchKind<ReadyToMerge> = {
  isAutomatic: false,
  needsChecks: true,
  standing: ({ ready }) => ready,
  find(look, { ci, ejection }) {
    const { state, head } = look.probe;
    if (state !== "open" || ejection || !isReady(look, ci)) return [];
    return once(look, `ready_to_merge ${head}`, { kind: "ready_to_merge", head });
  },
  staleness: ({ content }, baseline) => staleUnless(baseline.ready !== false, content, baseline),
  summarize: ({ head }) => `${short(head)} is ready to merge`,
  headline: () => "Ready to merge",
  advice: "This is news, not a request: merge it only if you were asked to.",
};

/** Checks register a while after a push, so having none is enough only with an approval. */
export function isReady({ probe, isCiUnread }: Look, ci: Baseline["ci"]): boolean | undefined {
  if (probe.queued) return false;
  if (probe.mergeAllowed === undefined || ci === undefined) return undefined;
  if (probe.mergeAllowed && isCiUnread) return undefined;
  return probe.mergeAllowed && (ci === "passing" || (ci === "none" && probe.approved));
}
