import { type Event, type Evidence, isWatchEvent, promptName } from "../model/evidence.ts";
import type { Look } from "../model/looks.ts";
import { boundsOf, owedFailures } from "../model/transitions.ts";
import { watchedKinds } from "../play/stage.ts";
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
      const made = events.filter((event) => event.kind === kind);
      const told = made.filter(counts).length;
      if (made.length < least)
        yield `#${subject + 1} has ${made.length} ${kind} event(s), and GitHub showed ${least}`;
      if (told > most)
        yield `#${subject + 1} has ${told} ${kind} event(s), and GitHub showed at most ${most}`;
    }
    yield* falseAlerts(evidence, subject, looks);
    if (watched.includes("ci_failure")) yield* untoldFailure(evidence, subject, events);
  }
}

function* falseAlerts(evidence: Evidence, subject: number, looks: Look[]): Iterable<string> {
  const failedHeads = new Set<string>();
  for (const prompt of alertsOf(evidence, subject)) {
    const { alert, sends } = prompt;
    const earlier = looks.filter(({ atMs }) => atMs <= sends[0].sentAtMs);
    if (!earlier.some((look) => raises(look, alert)))
      yield `${promptName(prompt)} reports what GitHub never showed`;
    if (alert.kind === "ci_failure" && failedHeads.has(alert.head))
      yield `${promptName(prompt)} is that head's second alert`;
    if (alert.kind === "ci_failure") failedHeads.add(alert.head);

    const latest = earlier.at(-1);
    const wasJustSeen =
      latest?.isCalm && latest.step === sends[0].step && evidence.lapses.length === 0;
    if (wasJustSeen && STANDING_KINDS.includes(alert.kind) && isOver(latest, alert)) {
      yield `${promptName(prompt)} was sent after GitHub had shown that it no longer held`;
    }
  }
}

function isOver(look: Look, { kind, head }: { kind: string; head: string }): boolean {
  if (look.head !== head || look.state !== "OPEN") return true;
  if (kind === "merge_conflict") return look.conflicting === false;
  return look.ci.length > 0 && !look.ci.includes("failing");
}

/** An alert that was superseded does not use up its head's one alert. */
function* untoldFailure(evidence: Evidence, subject: number, events: Event[]): Iterable<string> {
  const last = evidence.looks[subject]?.at(-1);
  if (last?.step !== evidence.step || last.state !== "OPEN" || !last.ci.includes("failing")) return;
  if (!owedFailures(evidence, subject).has(last.head)) return;
  const wasSent = evidence.prompts.some(
    ({ alert }) => alert?.kind === "ci_failure" && alert.head === last.head,
  );
  const isKept = events.some(
    ({ kind, state }) => kind === "ci_failure" && !["delivered", "superseded"].includes(state),
  );
  if (!wasSent && !isKept)
    yield `CI still fails on #${subject + 1} at ${last.head.slice(0, 7)}, and nobody was told`;
}
