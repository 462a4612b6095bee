import type { Part } from "../../channels/untrusted-text.ts";
import type { Follower } from "../../delivery/follower.ts";
import type { Checks, Ejection, Probe } from "../forge/observation.ts";
import type { Baseline, WatchStart } from "./baseline.ts";

/** What one look at a pull request has shown. */
export interface Look {
  before: Baseline | undefined;
  /** Set on the first look of a watch. `before` is then from an earlier watch, if any. */
  start: WatchStart | undefined;
  probe: Probe;
  /** Undefined when they were not read, or could not be. */
  checks: Checks | undefined;
  /** The checks have changed and could not be read, so the baseline may be wrong about them. */
  isCiUnread?: boolean | undefined;
  /** Set when this look has found that a merge queue put the head out. */
  ejection?: Ejection | undefined;
  /** The topics that have been raised, and are not raised again. */
  told(): ReadonlySet<string>;
  /** Whether a session was told of a failure, and has not been told of a pass since. */
  failureOutstanding(): boolean;
}

export type Staleness = "pr_closed" | "head_gone" | "cleared" | "head_known";

/** All that is particular to one kind of change in a pull request's state. */
export interface WatchKind<Content extends { kind: string; head: string }> {
  /** It can be the answer to the agent's last push, and so start a loop. A pause holds it. */
  isAutomatic: boolean;
  needsChecks: boolean;
  /** For a state that lasts: its value, once known. A quiet start takes the first one in silence. */
  standing?(baseline: Baseline): unknown;
  /** Raised only on the forge's word in this look. A topic is said once. */
  find(look: Look, baseline: Baseline): { transition: Content; topics?: string[] }[];
  /** Each thing that it tells, beyond its kind and its head. */
  facts?(content: Content): string[];
  /** Why it is no longer worth a turn, if it is not. */
  staleness(
    event: { content: Content; topic: string | null },
    baseline: Baseline,
    session: Pick<Follower, "busy" | "head"> | undefined,
  ): Staleness | undefined;
  /** One line that tells a person which event this is. */
  summarize(content: Content): string;
  headline(content: Content): string;
  /** The prompt's body. Without `showNames` it holds nothing that the pull request's author chose. */
  describe?(content: Content, checksUrl: string, showNames: boolean): Part[];
  advice: string;
}

/** For news of an open pull request's head. */
export function staleUnless(
  holds: boolean,
  { head }: { head: string },
  baseline: Baseline,
): Staleness | undefined {
  if (baseline.state !== "open") return "pr_closed";
  if (baseline.head !== head) return "head_gone";
  return holds ? undefined : "cleared";
}

/** For news that is one topic. */
export function once<Content>(
  { told }: Look,
  topic: string,
  transition: Content,
): { transition: Content; topics: string[] }[] {
  return told().has(topic) ? [] : [{ transition, topics: [topic] }];
}

export function short(commit: string): string {
  return commit.slice(0, 7);
}
