import { failedNames } from "@homeward/testkit/github-stub";
import {
  type Event,
  type Evidence,
  failureIn,
  isEjection,
  isWatchEvent,
  nameOf,
  promptName,
} from "../model/evidence.ts";
import type { Look } from "../model/looks.ts";
import { boundsOf, owedFailures } from "../model/transitions.ts";
import { watchedKinds } from "../play/set-up.ts";
import { alertsOf, raises } from "./ordered.ts";

const STANDING_KINDS = ["ci_failure", "merge_conflict"];

function counts({ state }: Event): boolean {
  return state !== "superseded" && state !== "retired";
}

export function* transitions(evidence: Evidence): Iterable<string> {
  const watched = watchedKinds(evidence.setUp);
  for (const [subject, looks] of evidence.looks.entries()) {
    const events = evidence.events.filter(
      (event) => event.number === subject + 1 && isWatchEvent(event),
    );
    const bounds = boundsOf(evidence, subject);
    for (const kind of new Set([...watched, ...events.map((event) => event.kind)])) {
      const { least = 0, most = 0 } = (watched.includes(kind) ? bounds[kind] : undefined) ?? {};
      const made = events.filter((event) => event.kind === kind && !isEjection(event));
      const told = made.filter(counts).length;
      if (made.length < least)
        yield `#${subject + 1} has ${made.length} ${kind} event(s), and GitHub showed ${least}`;
      if (told > most)
        yield `#${subject + 1} has ${told} ${kind} event(s), and GitHub showed at most ${most}`;
    }
    yield* falseAlerts(evidence, subject, looks);
    yield* repeatedFailures(events, looks);
    yield* ejections(evidence, subject, events.filter(isEjection));
    if (watched.includes("ci_failure")) yield* untoldFailure(evidence, subject, events);
  }
}

function* falseAlerts(evidence: Evidence, subject: number, looks: Look[]): Iterable<string> {
  for (const prompt of alertsOf(evidence, subject)) {
    const { alert, sends } = prompt;
    const earlier = looks.filter(({ atMs }) => atMs <= sends[0].sentAtMs);
    if (!earlier.some((look) => raises(look, alert)))
      yield `${promptName(prompt)} reports what GitHub never showed`;

    const latest = earlier.at(-1);
    const wasJustSeen =
      latest?.isCalm && latest.step === sends[0].step && evidence.lapses.length === 0;
    if (
      wasJustSeen &&
      !alert.isEjection &&
      STANDING_KINDS.includes(alert.kind) &&
      isOver(latest, alert)
    ) {
      yield `${promptName(prompt)} was sent after GitHub had shown that it no longer held`;
    }
  }
}

function isOver(look: Look, { kind, head }: { kind: string; head: string }): boolean {
  if (look.head !== head || look.state !== "OPEN") return true;
  if (kind === "merge_conflict") return look.conflicting === false;
  return look.ci.length > 0 && !look.ci.includes("failing");
}

/** A check's failure on a head is told again only if CI has been seen to pass there in between. */
function* repeatedFailures(events: Event[], looks: Look[]): Iterable<string> {
  const toldAt = new Map<string, string>();
  for (const event of events.filter(counts)) {
    const { head = "", names = [] } = failureIn(event) ?? {};
    for (const name of names) {
      const before = toldAt.get(`${head} ${name}`);
      toldAt.set(`${head} ${name}`, event.detectedAt);
      if (before === undefined) continue;
      const hasPassed = looks.some(
        (look) =>
          look.head.startsWith(head) &&
          look.ci.includes("passing") &&
          look.atMs > Date.parse(before) &&
          look.atMs <= Date.parse(event.updatedAt),
      );
      if (!hasPassed) yield `${nameOf(event)} tells of ${name} on ${head} a second time`;
    }
  }
}

/** An alert that was superseded has told nothing. */
function* untoldFailure(evidence: Evidence, subject: number, events: Event[]): Iterable<string> {
  const last = evidence.looks[subject]?.at(-1);
  const commit = evidence.pulls[subject]?.model.head;
  if (last?.step !== evidence.step || last.state !== "OPEN" || !last.ci.includes("failing")) return;
  if (!commit || !owedFailures(evidence, subject).has(last.head)) return;
  const told = events
    .filter(({ state }) => state !== "superseded")
    .flatMap((event) => failureIn(event) ?? [])
    .filter(({ head }) => last.head.startsWith(head))
    .flatMap(({ names }) => names);
  const untold =
    told.length === 0 ? "CI" : failedNames(commit).find((name) => !told.includes(name));
  if (untold)
    yield `${untold} still fails on #${subject + 1} at ${last.head.slice(0, 7)}, and nobody was told`;
}

/** At most one event for each ejection, and one for the last if it was watched and still stands. */
function* ejections(evidence: Evidence, subject: number, events: Event[]): Iterable<string> {
  const pull = evidence.pulls[subject]?.model;
  const removals = evidence.github.happenings
    .filter((each) => each.kind === "dequeued")
    .filter((each) => each.pull === pull);
  const setbacks = removals.filter(({ reason }) =>
    ["failed_checks", "merge_conflict"].includes(reason),
  );
  const told = events.filter(counts).length;
  if (told > setbacks.length)
    yield `#${subject + 1} has ${told} event(s) for ${setbacks.length} ejection(s)`;

  const last = removals.at(-1);
  const stands = pull?.state === "OPEN" && !pull.mergeCommit && pull.head.oid === last?.head;
  if (!stands || last.reason !== "failed_checks") return;
  const looks = evidence.looks[subject] ?? [];
  const since = looks.filter(({ atMs }) => atMs > last.atMs);
  const wasWatched =
    watchedKinds(evidence.setUp).includes("ci_failure") &&
    looks.some(({ atMs, isCalm }) => isCalm && atMs < last.atMs) &&
    since.at(-1)?.step === evidence.step &&
    since.every(({ continues, head }) => continues && head === last.head);
  if (wasWatched && !events.some(({ detectedAt }) => Date.parse(detectedAt) > last.atMs))
    yield `#${subject + 1} was ejected from the merge queue, and nobody was told`;
}
