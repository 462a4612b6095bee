import type { Follower } from "../../bindings/follower.ts";
import type { Transition } from "../event-content.ts";
import type { InboxEvent } from "../inbox/event.ts";
import type { Baseline } from "../watch/baseline.ts";
import { conflictTopic } from "../watch/detect.ts";

type Staleness = "pr_closed" | "head_gone" | "cleared" | "head_known";

/** Why a watch event is no longer worth a turn, if it is not. */
export function staleness(
  { content, topic }: Pick<InboxEvent<Transition>, "content" | "topic">,
  baseline: Baseline,
  session: Pick<Follower, "busy" | "head"> | undefined,
): Staleness | undefined {
  if (content.kind === "state_change") return undefined;
  if (content.kind === "head_change") {
    // While a turn runs, `head` is still that of the turn before.
    const has = session?.busy ? undefined : session?.head;
    return has === content.head || has === baseline.head ? "head_known" : undefined;
  }
  if (baseline.state !== "open") return "pr_closed";
  if (baseline.head !== content.head) return "head_gone";

  const holds: Record<typeof content.kind, boolean> = {
    ci_failure: (baseline.ci ?? "failing") === "failing",
    ci_passed: (baseline.ci ?? "passing") === "passing",
    merge_conflict: baseline.conflicting !== false && topic === conflictTopic(baseline),
    ready_to_merge: baseline.ready !== false,
  };
  return holds[content.kind] ? undefined : "cleared";
}
