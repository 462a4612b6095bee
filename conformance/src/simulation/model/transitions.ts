import { SECOND_MS } from "@homeward/base";
import { wholeSecondMs } from "@homeward/testkit/github-stub";
import { type Evidence, isEjection } from "./evidence.ts";
import type { Look } from "./looks.ts";

/**
 * How many events GitHub's answers call for. An answer that the adapter may have lost to a fault
 * counts towards `most` alone.
 */
export interface Bounds {
  least: number;
  /** Of those that were not superseded or retired, since these may be raised again. */
  most: number;
}

/** One pull request's looks, and what a first look has to go by. */
interface Watch {
  looks: Look[];
  /** Runs of calm looks between which the watch never ended. */
  spans: Look[][];
  /** Whether what happened at this time is, or may be, news to the first look. */
  isNews(atMs: number): boolean;
  mayBeNews(atMs: number): boolean;
  /** The bindings have dates, and so the first look reports what already stands. */
  isDated: boolean;
  committedAtMs(head: string): number;
  /** The times at which it was closed or merged, up to a look. */
  closings(look: Look): number[];
}

function watchOf({ looks: all, views, pulls, github }: Evidence, subject: number): Watch {
  const looks = all[subject] ?? [];
  const spans: Look[][] = [];
  for (const look of looks.filter(({ isCalm }) => isCalm)) {
    if (look.continues) spans.at(-1)?.push(look);
    else spans.push([look]);
  }
  const dates = views
    .flatMap(({ candidates }) => candidates)
    .filter((candidate) => candidate.subject === subject)
    .map(({ boundAtMs }) => boundAtMs ?? Number.NaN);
  const isDated = !dates.some(Number.isNaN);
  const pull = pulls[subject]?.model;
  return {
    looks,
    spans,
    isDated,
    isNews: (atMs) => isDated && atMs > Math.max(...dates),
    mayBeNews: (atMs) =>
      atMs + SECOND_MS > (isDated ? Math.min(...dates) : (views[0]?.askedAtMs ?? 0)),
    committedAtMs: (head) => pull?.repository.commits.get(head)?.committedAtMs ?? 0,
    closings: (look) =>
      github.happenings
        .filter(
          (each) => each.kind === "state-changed" && each.subject === pull && each.state !== "OPEN",
        )
        .map(({ atMs }) => atMs)
        .filter((atMs) => atMs <= look.atMs),
  };
}

function countSteps<Item>(items: Item[], counts: (before: Item, after: Item) => boolean): number {
  return items.slice(1).filter((item, index) => counts(items[index] as Item, item)).length;
}

function sum(counts: number[]): number {
  return counts.reduce((total, count) => total + count, 0);
}

function headChanges(
  { looks, spans, isNews, mayBeNews, committedAtMs }: Watch,
  first: Look,
): Bounds {
  const changes = (run: Look[]): number =>
    countSteps(run, (before, after) => before.head !== after.head);
  const pushedAtMs = committedAtMs(first.head);
  return {
    // A commit from the very second of the binding passes for the one that the binding began with.
    least: Number(first.isCalm && isNews(wholeSecondMs(pushedAtMs))) + sum(spans.map(changes)),
    most: Number(mayBeNews(pushedAtMs)) + changes(looks),
  };
}

function stateChanges({ looks, spans, isNews, mayBeNews, closings }: Watch, first: Look): Bounds {
  const closedAtMs = (look: Look): number[] =>
    look.state === "OPEN" ? [] : closings(look).slice(-1);
  const changes = (run: Look[]): number =>
    countSteps(run, (before, after) => after.state !== "OPEN" && after.state !== before.state);
  return {
    least: Number(first.isCalm && closedAtMs(first).some(isNews)) + sum(spans.map(changes)),
    most: new Set(looks.flatMap(closedAtMs).filter(mayBeNews)).size,
  };
}

function conflicts({ looks, spans, isDated }: Watch): Bounds {
  // A conflict that outlasts a push is a new one.
  const known = (run: Look[]): boolean[] =>
    run.flatMap(({ conflicting, head }, index) => [
      ...(index > 0 && run[index - 1]?.head !== head ? [false] : []),
      ...(conflicting === undefined ? [] : [conflicting]),
    ]);
  const rises = (values: boolean[]): number =>
    countSteps(values, (before, after) => !before && after);
  const standsAtFirst = isDated && known(spans[0] ?? [])[0] === true;
  // A watch that begins anew reports a standing conflict to its new follower.
  const withRestarts = looks.flatMap(({ conflicting, continues, head }, index) => [
    ...(continues && looks[index - 1]?.head === head ? [] : [false]),
    ...(conflicting === undefined ? [] : [conflicting]),
  ]);
  return {
    least: Number(standsAtFirst) + sum(spans.map((run) => rises(known(run)))),
    most: rises(withRestarts),
  };
}

function headsWhere(looks: Look[], verdict: string): Set<string> {
  const shown = looks.filter(
    ({ state, ci }) => state === "OPEN" && ci.some((each) => each === verdict),
  );
  return new Set(shown.map(({ head }) => head));
}

/** Under bindings of unknown age, the first look may take a standing failure in silence. */
export function owedFailures(evidence: Evidence, subject: number): Set<string> {
  const { looks, spans, isDated } = watchOf(evidence, subject);
  const failing = headsWhere(spans.flat(), "failing");
  const firstLooks = looks.filter(({ continues }) => !continues);
  return isDated ? failing : failing.difference(new Set(firstLooks.map(({ head }) => head)));
}

function shows({ state, ci }: Look, verdict: string): boolean {
  return state === "OPEN" && ci.length > 0 && ci.every((each) => each === verdict);
}

export function mayBeReady({ state, conflicting, ci }: Look): boolean {
  const isUnfinished = ci.length > 0 && !ci.includes("passing") && !ci.includes("none");
  return state === "OPEN" && conflicting === false && !isUnfinished;
}

function inFreePolls({ freePolls }: Evidence, looks: Look[]): Look[] {
  return looks.filter((look) => freePolls.some(({ step }) => step === look.step));
}

/** One for each failure that a session had been told of, and was the last to be, when CI showed green. */
function owedPasses(evidence: Evidence, subject: number): number {
  const { events, looks, afterPolls } = evidence;
  const failures = events.filter(
    (event) => event.number === subject + 1 && event.kind === "ci_failure" && !isEjection(event),
  );
  const owed = inFreePolls(evidence, looks[subject] ?? [])
    .filter((look) => shows(look, "passing"))
    .flatMap(({ step, atMs }) => {
      const last = failures.findLast(
        ({ state, detectedAt }) => state !== "superseded" && Date.parse(detectedAt) < atMs,
      );
      // It must have left the inbox for good by the poll before.
      const since = afterPolls.slice(afterPolls.findIndex((poll) => poll.step === step) - 1);
      const wasTold =
        last?.state === "delivered" &&
        last.generation === 1 &&
        Date.parse(last.detectedAt) <= (since[0]?.atMs ?? 0) &&
        since.every((poll) => poll.events.every(({ id }) => id !== last.id));
      return wasTold ? last.id : [];
    });
  return new Set(owed).size;
}

/** One for each head that GitHub showed as mergeable and green, or as approved with no CI. */
function owedReadiness(evidence: Evidence, subject: number, { looks, isDated }: Watch): number {
  const pull = evidence.pulls[subject]?.model;
  // A merge queue, and what it ejects, is not ready.
  if (pull === undefined || pull.mergeCommit || pull.removals.length > 0) return 0;
  const approvedAtMs =
    evidence.github.happenings.find(
      (each) =>
        each.kind === "reviewed" &&
        each.review.state === "APPROVED" &&
        pull.reviews.includes(each.review),
    )?.atMs ?? Infinity;
  const isReady = (look: Look): boolean =>
    look.conflicting === false &&
    (shows(look, "passing") || (shows(look, "none") && approvedAtMs < look.atMs));
  const heads = new Set(
    inFreePolls(evidence, looks)
      .filter(isReady)
      .map(({ head }) => head),
  );
  const firstHeads = looks.filter(({ continues }) => !continues).map(({ head }) => head);
  return (isDated ? heads : heads.difference(new Set(firstHeads))).size;
}

export function boundsOf(evidence: Evidence, subject: number): Record<string, Bounds> {
  const watch = watchOf(evidence, subject);
  const { looks } = watch;
  const [first] = looks;
  if (first === undefined) return {};
  const failingLooks = looks.filter(({ ci }) => ci.includes("failing")).length;
  return {
    head_change: headChanges(watch, first),
    state_change: stateChanges(watch, first),
    merge_conflict: conflicts(watch),
    // That no failure is told twice is judged check by check.
    ci_failure: { least: owedFailures(evidence, subject).size, most: failingLooks },
    ci_passed: {
      least: owedPasses(evidence, subject),
      most: headsWhere(looks, "passing").size > 0 ? failingLooks : 0,
    },
    ready_to_merge: {
      least: owedReadiness(evidence, subject, watch),
      most: new Set(looks.filter(mayBeReady).map(({ head }) => head)).size,
    },
  };
}
