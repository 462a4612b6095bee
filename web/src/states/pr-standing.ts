import type { Schemas } from "@homeward/sdk";

/** As a binding or a channel names it. */
export type Pr = Pick<Schemas["SessionPr"], "number" | "url" | "state" | "boundAt">;

/** All that the page may say of a pull request. */
export interface Standing {
  state: Schemas["PrState"] | "unknown";
  ci?: "failing" | "pending" | "passing" | undefined;
  conflicting?: boolean | undefined;
  /** Set on an open one that may have changed since then. */
  asOf?: string | undefined;
}

/** `seen` is the channel's last look, which comes every poll. The daemon looks only now and then. */
export function judgeStanding(pr: Pr, seen: Schemas["WatchedPr"] | undefined): Standing {
  const isCurrent = seen?.state !== undefined && !seen.stale;
  const said = isCurrent ? [seen.state] : [pr.state, seen?.state];
  if (pr.state === "merged" || said.includes("merged")) return { state: "merged" };
  if (said.includes("closed")) return { state: "closed" };
  if (seen?.unreadable !== undefined || !said.includes("open")) return { state: "unknown" };

  const { ci, conflicting } = seen ?? {};
  const open = { state: "open", ci: ci === "none" ? undefined : ci, conflicting } as const;
  if (isCurrent) return open;
  const asOf = seen?.state === undefined ? pr.boundAt : seen.seenAt;
  return asOf === undefined ? { state: "unknown" } : { ...open, asOf };
}

/** The one that most needs a look, and of equals the newest. */
export function leadingPr(prs: readonly Pr[], standingOf: (pr: Pr) => Standing): Pr | undefined {
  return prs.toSorted((a, b) => urgencyOf(standingOf(a)) - urgencyOf(standingOf(b))).at(-1);
}

function urgencyOf({ state, ci, conflicting }: Standing): number {
  if (state === "open") return ci === "failing" || conflicting ? 3 : 2;
  return state === "unknown" ? 1 : 0;
}

/** On GitLab `#12` is an issue, and the merge request is `!12`. */
export function numberOf({ url, number }: Pr): string {
  return `${url.includes("/merge_requests/") ? "!" : "#"}${number}`;
}

export function nameOfPr(pr: Schemas["WatchedPr"]): string {
  return pr.repository + numberOf(pr);
}
