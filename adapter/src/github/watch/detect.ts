import type { Transition } from "../event-content.ts";
import type { Checks, Probe } from "../observation.ts";
import { isSince } from "../whole-seconds.ts";
import type { Baseline, StandingKind, WatchStart } from "./baseline.ts";

export interface Look {
  before: Baseline | undefined;
  /** Set on the first look of a watch. `before` is then from an earlier watch, if any. */
  start: WatchStart | undefined;
  probe: Probe;
  /** Undefined when they were not read, or could not be. */
  checks: Checks | undefined;
  isUsed: (topic: string) => boolean;
  failureOutstanding: () => boolean;
}

export interface Finding {
  transition: Transition;
  topic?: string;
  /** It stood before a quiet first look: its topic is used up, and nobody is told. */
  hushed?: boolean;
}

/** Compares an observation with the baseline. What is unknown leaves the baseline as it is. */
export function detect(look: Look): { baseline: Baseline; findings: Finding[] } {
  const carried = carryOver(look);
  const baseline = observe(carried, look);
  const findings = [
    ...headChange(look),
    ...standing(baseline, look).map((finding) => ({
      ...finding,
      hushed: carried.hushed.some((kind) => kind === finding.transition.kind),
    })),
    ...stateChange(look),
  ];
  return { baseline, findings };
}

export function failureTopic(head: string): string {
  return `ci_failure ${head}`;
}

export function conflictTopic(baseline: Baseline): string {
  return `merge_conflict ${baseline.conflicts}`;
}

/** The part of the baseline that still holds for the head that we see now. */
function carryOver({ before, start, probe }: Look): Baseline {
  if (before === undefined || start !== undefined) {
    return {
      state: probe.state,
      closedAtMs: probe.closedAtMs,
      head: probe.head,
      ci: undefined,
      conflicting: undefined,
      conflicts: before?.conflicts ?? 0,
      ready: undefined,
      hushed: start?.quiet ? ["ci_failure", "merge_conflict", "ready_to_merge"] : [],
      read: {},
      commentsSinceMs: start?.sinceMs ?? 0,
      reviewsSinceMs: start?.sinceMs ?? 0,
      sweep: undefined,
    };
  }
  if (before.head === probe.head) return before;
  const { checks: _, ...read } = before.read;
  return { ...before, head: probe.head, ci: undefined, ready: undefined, hushed: [], read };
}

function observe(carried: Baseline, { probe, checks }: Look): Baseline {
  const isOpen = probe.state === "open";
  const ci = checks?.verdict ?? carried.ci;
  const conflicting = isOpen ? (probe.conflicting ?? carried.conflicting) : false;
  const ready = isOpen ? (isReady(probe, ci) ?? carried.ready) : false;
  const known: Record<StandingKind, unknown> = {
    ci_failure: ci,
    merge_conflict: conflicting,
    ready_to_merge: ready,
  };
  return {
    ...carried,
    state: probe.state,
    closedAtMs: probe.closedAtMs,
    ci,
    conflicting,
    conflicts: carried.conflicts + (conflicting && !carried.conflicting ? 1 : 0),
    ready,
    hushed: carried.hushed.filter((kind) => known[kind] === undefined),
  };
}

/** Checks register a while after a push, so having none is enough only with an approval. */
function isReady(probe: Probe, ci: Baseline["ci"]): boolean | undefined {
  if (probe.mergeAllowed === undefined || ci === undefined) return undefined;
  return probe.mergeAllowed && (ci === "passing" || (ci === "none" && probe.approved));
}

/** Each is raised only on GitHub's word in this look, never on the baseline's alone. */
function standing(baseline: Baseline, look: Look): Finding[] {
  const { probe, checks } = look;
  const { head, baseBranch } = probe;
  if (probe.state !== "open") return [];
  const findings: Finding[] = [];
  if (checks?.verdict === "failing") {
    findings.push({
      topic: failureTopic(head),
      transition: { kind: "ci_failure", head, failures: [], moreFailures: checks.failed.length },
    });
  }
  if (checks?.verdict === "passing" && look.failureOutstanding()) {
    findings.push({ transition: { kind: "ci_passed", head } });
  }
  if (probe.conflicting) {
    const topic = conflictTopic(baseline);
    findings.push({ topic, transition: { kind: "merge_conflict", head, baseBranch } });
  }
  if (isReady(probe, baseline.ci)) {
    findings.push({
      topic: `ready_to_merge ${head}`,
      transition: { kind: "ready_to_merge", head },
    });
  }
  return findings.filter(({ topic }) => topic === undefined || !look.isUsed(topic));
}

function headChange({ before, start, probe }: Look): Finding[] {
  if (probe.head === before?.head) return [];
  // GitHub does not say when a commit was pushed, so a first look goes by when it was made.
  // One from the second of the binding is the commit that the pull request was opened with.
  if (start && (start.quiet || (probe.headCommittedAtMs ?? 0) <= start.sinceMs)) return [];
  const previousHead = start ? undefined : before?.head;
  return [{ transition: { kind: "head_change", head: probe.head, previousHead } }];
}

function stateChange({ before, start, probe }: Look): Finding[] {
  const { state, head, closedAtMs } = probe;
  if (state === "open") return [];
  const changed = start
    ? closedSince(start, closedAtMs) &&
      !(before?.state === state && before.closedAtMs === closedAtMs)
    : state !== before?.state;
  return changed ? [{ transition: { kind: "state_change", head, state } }] : [];
}

function closedSince(start: WatchStart, atMs: number | undefined): boolean {
  return !start.quiet && atMs !== undefined && isSince(atMs, start.sinceMs);
}
