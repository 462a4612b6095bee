import type { PrState } from "../forge/observation.ts";
import { isSince } from "../forge/time.ts";
import type { WatchKind } from "./kind.ts";

export interface StateChange {
  kind: "state_change";
  head: string;
  state: Exclude<PrState, "open">;
}

export const stateChange: WatchKind<StateChange> = {
  isAutomatic: false,
  needsChecks: false,
  find({ before, start, probe: { state, head, closedAtMs } }) {
    if (state === "open") return [];
    const isKnown = before?.state === state && (!start || before.closedAtMs === closedAtMs);
    const isHistory = start && (start.quiet || !isSince(closedAtMs ?? 0, start.sinceMs));
    return isKnown || isHistory ? [] : [{ transition: { kind: "state_change", head, state } }];
  },
  facts: ({ state }) => [state],
  staleness: () => undefined,
  summarize: ({ state }) => (state === "merged" ? "Merged" : "Closed"),
  headline: ({ state }) => (state === "merged" ? "PR merged" : "PR closed without merging"),
  advice: "Do not push to it any more.",
};
