import type { WatchKind } from "./kind.ts";
import { once, short, staleUnless } from "./kind.ts";

export interface BehindBase {
  kind: "behind_base";
  head: string;
  baseBranch: string;
}

export const behindBase: WatchKind<BehindBase> = {
  isAutomatic: true,
  needsChecks: false,
  standing: ({ behind }) => behind,
  find(look) {
    const { state, behind, head, baseBranch } = look.probe;
    if (state !== "open" || !behind) return [];
    return once(look, `behind_base ${head}`, { kind: "behind_base", head, baseBranch });
  },
  staleness: ({ content }, baseline) => staleUnless(baseline.behind !== false, content, baseline),
  summarize: ({ head, baseBranch }) => `${short(head)} is behind ${baseBranch}`,
  headline: () => "Behind its base",
  describe: ({ baseBranch }, _, showNames) =>
    showNames ? ["", "Base branch:", { untrusted: baseBranch }] : [],
  advice: "It cannot merge until it is up to date. Bring the base's new commits into the branch.",
};
