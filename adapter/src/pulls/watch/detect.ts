import type { Baseline } from "../kinds/baseline.ts";
import { nameOfCheck } from "../kinds/ci-failure.ts";
import type { Look } from "../kinds/kind.ts";
import type { Transition } from "../kinds/kinds.ts";
import { WATCH_KINDS, watchKind } from "../kinds/kinds.ts";
import { isReady } from "../kinds/ready-to-merge.ts";

export interface Finding {
  transition: Transition;
  topics?: string[];
  /** It stood before a quiet first look: its topics are used up, and nobody is told. */
  silent?: boolean;
}

/** All that holds for one head only. */
const UNKNOWN = {
  ci: undefined,
  failed: undefined,
  unfinished: undefined,
  rerun: undefined,
  conflicting: undefined,
  behind: undefined,
  ejection: undefined,
  ready: undefined,
};

/** Compares an observation with the baseline. What is unknown leaves the baseline as it is. */
export function detect(look: Look): { baseline: Baseline; findings: Finding[] } {
  const carried = carryOver(look);
  const baseline = observe(carried, look);
  const findings = WATCH_KINDS.flatMap((name) =>
    watchKind(name)
      .find(look, baseline)
      .map((found) => ({ ...found, silent: carried.silent.includes(name) })),
  );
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
      ...UNKNOWN,
      conflicts: before?.conflicts ?? 0,
      silent: start?.quiet ? WATCH_KINDS.filter((name) => watchKind(name).standing) : [],
      read: {},
      commentsSinceMs: start?.sinceMs ?? 0,
      reviewsSinceMs: start?.sinceMs ?? 0,
      sweep: undefined,
    };
  }
  if (before.head === probe.head) return before;
  const { checks: _, ...read } = before.read;
  // A conflict that outlasts a push counts as a new one, since the push was often meant to end it.
  return { ...before, ...UNKNOWN, head: probe.head, silent: [], read };
}

function observe(carried: Baseline, look: Look): Baseline {
  const { probe, checks, ejection } = look;
  const isOpen = probe.state === "open";
  const ci = checks?.verdict ?? carried.ci;
  const conflicting = isOpen ? (probe.conflicting ?? carried.conflicting) : false;
  const ready = isOpen ? (isReady(look, ci) ?? carried.ready) : false;
  return {
    ...carried,
    state: probe.state,
    closedAtMs: probe.closedAtMs,
    ci,
    ...(checks && { failed: checks.failed.map(nameOfCheck), unfinished: checks.unfinished }),
    behind: probe.behind ?? carried.behind,
    ejection: probe.queued ? undefined : (ejection?.id ?? carried.ejection),
    conflicting,
    conflicts: carried.conflicts + (conflicting && !carried.conflicting ? 1 : 0),
    ready,
  };
}
