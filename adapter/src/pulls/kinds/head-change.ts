import type { WatchKind } from "./kind.ts";
import { short } from "./kind.ts";

export interface HeadChange {
  kind: "head_change";
  head: string;
  previousHead: string | undefined;
}

export const headChange: WatchKind<HeadChange> = {
  isAutomatic: false,
  needsChecks: false,
  find({ before, start, probe: { head, headCommittedAtMs = 0 } }) {
    if (head === before?.head) return [];
    // A forge does not say when a commit was pushed, so a first look goes by when it was made.
    // One from the second of the binding is the commit that the pull request was opened with.
    if (start && (start.quiet || headCommittedAtMs <= start.sinceMs)) return [];
    const previousHead = start ? undefined : before?.head;
    return [{ transition: { kind: "head_change", head, previousHead } }];
  },
  staleness({ content }, baseline, session) {
    // While a turn runs, `head` is still that of the turn before.
    const has = session?.busy ? undefined : session?.head;
    return has === content.head || has === baseline.head ? "head_known" : undefined;
  },
  summarize: ({ head }) => `Pushed ${short(head)}`,
  headline: ({ previousHead }) =>
    previousHead ? `New head, replacing ${previousHead}` : "New head",
  advice: "Fetch before you change this branch again.",
};
