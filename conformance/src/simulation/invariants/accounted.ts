import { type Evidence, isAbout, nameOf } from "../model/evidence.ts";
import { hearingOf } from "../model/senders.ts";
import { staysListed } from "../model/views.ts";
import type { Said } from "../play/journal.ts";
import { repliesInPublic } from "../play/set-up.ts";
import { endingsOf, hasCause } from "./causes.ts";

export function* accounted(evidence: Evidence): Iterable<string> {
  const { said, events, github } = evidence;
  for (const event of endingsOf(evidence).filter((each) => !hasCause(evidence, each))) {
    yield `${nameOf(event)} is ${event.state} (${event.reason}), and nothing that happened permits that`;
  }

  for (const words of said) {
    const own = events.filter((event) => isAbout(event, words));
    const isPublic = isOwedInPublic(evidence, words);
    const place = `${words.tag} on #${words.subject + 1}`;
    if (own.length > 1) yield `${place} became ${own.length} events`;
    if (own.length === 0 && (isPublic || isOwedToSession(evidence, words)))
      yield `${place} never became an event`;
    if (own[0]?.state === "retired" && own[0].reason !== "withdrawn" && isPublic)
      yield `${place} was retired, though it is addressed to us`;
  }

  for (const happening of github.happenings.filter((each) => each.kind === "marked-read")) {
    const number = happening.subject?.number;
    const isStored = events.some(
      (event) => event.number === number && Date.parse(event.detectedAt) < happening.atMs,
    );
    if (!isStored)
      yield `the thread of #${number} was marked read before any event of it was stored`;
  }
  yield* unwatched(evidence);
}

/**
 * It was said on a followed pull request, which a calm poll then looked at. Only the snapshot that
 * opens a poll begins a watch, so a binding that is replaced before any has shown it is owed nothing.
 */
export function isOwedToSession(
  { looks, views, polls, lapses }: Evidence,
  { subject, atMs }: Said,
): boolean {
  const lookedAtMs = (looks[subject] ?? [])
    .filter((look) => look.isCalm && polls.has(look.step) && look.atMs > atMs)
    .map((look) => look.atMs);
  return views
    .filter(({ step }, index) => polls.has(step) && views[index - 1]?.step !== step)
    .filter((view) => view.isAnswered && !lapses.some(({ step }) => step === view.step))
    .some((view) =>
      view.candidates.some(({ subject: followed, url, boundAtMs = view.atMs }) => {
        const untilMs = lookedAtMs.find((lookMs) => lookMs > view.atMs);
        if (followed !== subject || untilMs === undefined || boundAtMs >= atMs) return false;
        return staysListed(views, url, Math.min(boundAtMs, view.atMs), untilMs);
      }),
    );
}

/** GitHub lists no notification of a repository that is out of reach, so those can pass unseen. */
function isOwedInPublic(evidence: Evidence, { addressed, author, atMs }: Said): boolean {
  const { setUp, deeds } = evidence;
  const canRead = setUp.token !== "fine-grained" && !deeds.some((deed) => deed.do === "access");
  const isHeard = author !== "maintainer" && hearingOf(evidence, author, true, atMs) === "heard";
  return repliesInPublic(setUp) && canRead && addressed && isHeard && !predatesLane(evidence, atMs);
}

/** The lane answers nothing from before it began, and it begins anew until it has stored a poll. */
function predatesLane({ lapses, calls, calmSteps }: Evidence, saidAtMs: number): boolean {
  const firstRead = calls.find(
    ({ path, step }) => path.startsWith("/notifications") && calmSteps.has(step),
  );
  const lastDeath = lapses.findLast(
    ({ died, atMs }) => died && atMs < (firstRead?.sentAtMs ?? Infinity),
  );
  const restartedAtMs = calls.find(
    ({ sentAtMs }) => sentAtMs > (lastDeath?.atMs ?? Infinity),
  )?.sentAtMs;
  return saidAtMs < (restartedAtMs ?? 0);
}

/** What is never looked at shows nothing, and would be owed nothing. */
function* unwatched({ views, looks, step, setUp }: Evidence): Iterable<string> {
  const last = views.at(-1);
  if (setUp.lanes !== "public" && last?.step !== step)
    yield "the last poll did not ask for the bindings";
  for (const subject of new Set(last?.candidates.map((candidate) => candidate.subject))) {
    if (looks[subject]?.at(-1)?.step !== step)
      yield `#${subject + 1} is followed, but the last poll did not look at it`;
  }
}
