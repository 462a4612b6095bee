import type { Baseline } from "../kinds/baseline.ts";
import type { Look } from "../kinds/kind.ts";
import type { Transition } from "../kinds/kinds.ts";
import { WATCH_KINDS, watchKind } from "../kinds/kinds.ts";
import { isReady } from "../kinds/ready-to-merge.ts";

export interface Finding {
  transition: Transition;
  topic?: string;
  /** It stood before a quiet first look: its topic is used up, and nobody is told. */
  silent?: boolean;
}

/** Compares an observation with the baseline. What is unknown leaves the baseline as it is. */
export function detect(
  look: Look,
  isUsed: (topic: string) => boolean,
): { baseline: Baseline; findings: Finding[] } {
  const carried = carryOver(look);
  const baseline = observe(carried, look);
  const findings = WATCH_KINDS.flatMap((name) => {
    const found = watchKind(name).find(look, baseline);
    if (found === undefined || (found.topic !== undefined && isUsed(found.topic))) return [];
    return { ...found, silent: carried.silent.includes(name) };
  });
  const silent = WATCH_KINDS.filter(
    (name) => carried.silent.includes(name) && watchKind(name).standing?.(baseline) === undefined,
  );
  return { baseline: { ...baseline, silent }, findings };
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
      silent: start?.quiet ? WATCH_KINDS.filter((name) => watchKind(name).standing) : [],
      read: {},
      commentsSinceMs: start?.sinceMs ?? 0,
      reviewsSinceMs: start?.sinceMs ?? 0,
      sweep: undefined,
    };
  }
  if (before.head === probe.head) return before;
  const { checks: _, ...read } = before.read;
  return { ...before, head: probe.head, ci: undefined, ready: undefined, silent: [], read };
}

function observe(carried: Baseline, { probe, checks }: Look): Baseline {
  const isOpen = probe.state === "open";
  const ci = checks?.verdict ?? carried.ci;
  const conflicting = isOpen ? (probe.conflicting ?? carried.conflicting) : false;
  const ready = isOpen ? (isReady(probe, ci) ?? carried.ready) : false;
  return {
    ...carried,
    state: probe.state,
    closedAtMs: probe.closedAtMs,
    ci,
    conflicting,
    conflicts: carried.conflicts + (conflicting && !carried.conflicting ? 1 : 0),
    ready,
  };
}
