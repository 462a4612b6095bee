import { HOUR_MS, MINUTE_MS } from "@homeward/base";
import {
  type Event,
  type Evidence,
  isAbout,
  isEjection,
  isWatchEvent,
  metFault,
  nameOf,
} from "../model/evidence.ts";
import { boundsOf } from "../model/transitions.ts";
import type { Candidate } from "../model/views.ts";
import { type Call, fieldOf } from "../play/journal.ts";
import { TIGHT_WAKES_PER_HOUR, watchedKinds } from "../play/set-up.ts";
import { isOwedToSession } from "./accounted.ts";
import { hasCause } from "./causes.ts";

const USUAL_WAKES_PER_HOUR = 30;
const LONGEST_BACKOFF_MS = 16 * MINUTE_MS;

/**
 * What two faultless polls have shown is an event by the end of the second. And no event waits through
 * two such polls in a row, unless what was so at the time explains the reason that it gives.
 */
export function* timely(evidence: Evidence): Iterable<string> {
  const { events, afterPolls, freePolls } = evidence;
  for (const event of events.filter((each) => wasOverdue(evidence, each)))
    yield `${nameOf(event)} was detected only after two faultless polls had shown it`;

  for (const [index, poll] of afterPolls.entries()) {
    const before = afterPolls[index - 1];
    if (!before || !freePolls.includes(before) || !freePolls.includes(poll)) continue;
    if (evidence.lapses.some(({ step }) => step > before.step && step < poll.step)) continue;
    const waited = poll.events.filter(({ id }) => before.events.some((other) => other.id === id));
    if (waited.length === 0) continue;
    const calls = evidence.calls.filter(({ step }) => step >= before.step && step <= poll.step);
    const views = evidence.views.filter(({ step }) => step === poll.step);
    const known = views.flatMap(({ candidates }) => candidates);
    for (const event of waited) {
      const followers = known.filter(({ subject }) => subject === event.number - 1);
      const isPartial = views.some(({ isComplete }) => !isComplete);
      const wait = { evidence, event, before, poll, calls, followers, isPartial };
      if (!GROUNDS[event.reason]?.(wait))
        yield `${nameOf(event)} waited through two faultless polls as ${event.reason}, and nothing explains that`;
    }
  }
}

/** It was already owed when the last faultless poll but one before its detection ended. */
function wasOverdue(evidence: Evidence, event: Event): boolean {
  const detectedAtMs = Date.parse(event.detectedAt);
  const subject = event.number - 1;
  const own = evidence.looks[subject] ?? [];
  const byMs = evidence.freePolls
    .filter(({ step, atMs }) => atMs < detectedAtMs && own.some((look) => look.step === step))
    .at(-2)?.atMs;
  if (byMs === undefined || isEjection(event)) return false;
  const words = evidence.said.find((said) => isAbout(event, said));
  if (words && words.atMs > byMs) return false;
  const looks = evidence.looks.with(
    subject,
    own.filter(({ atMs }) => atMs <= byMs),
  );
  const then = { ...evidence, looks };
  if (!isWatchEvent(event)) return words !== undefined && isOwedToSession(then, words);
  const earlier = evidence.events.filter(
    ({ kind, number, id }) => kind === event.kind && number === event.number && id < event.id,
  );
  const least = boundsOf(then, subject)[event.kind]?.least ?? 0;
  return watchedKinds(evidence.setUp).includes(event.kind) && earlier.length < least;
}

/** An event that has waited through two polls, with what the second showed. */
interface Wait {
  evidence: Evidence;
  event: Event;
  before: Evidence["afterPolls"][number];
  poll: Evidence["afterPolls"][number];
  /** From the first of the polls to the second. */
  calls: Call[];
  followers: Candidate[];
  isPartial: boolean;
}

function isBusy({ followers, calls }: Wait): boolean {
  return followers.some(
    ({ isBusy, sessionId }) =>
      isBusy || calls.some((call) => call.sessionId === sessionId && call.heard?.status === 202),
  );
}

/** A 404 to a prompt only says that the session must be woken. */
function wasTurnedAway({ calls }: Wait): boolean {
  return calls.some(
    ({ daemon, route, heard }) =>
      daemon !== undefined &&
      ["prompt", "resume", "create", "settle"].includes(route) &&
      (heard?.status ?? 0) >= 400 &&
      !(route === "prompt" && heard?.status === 404),
  );
}

/** A full disk keeps a daemon from saying whether its agent wrote a comment. */
function couldNotAttribute({ calls }: Wait): boolean {
  return calls.some(
    ({ path, heard }) => path === "/sessions/attribute-comment" && (heard?.status ?? 0) >= 500,
  );
}

function hasHappened({ evidence, poll }: Wait, ...kinds: string[]): boolean {
  return evidence.deeds.some((deed) => kinds.includes(deed.do) && deed.atMs <= poll.atMs);
}

/** A refusal can hold requests for longer than it says: in a row of them, or beside a spent quota. */
function cannotAskGitHub(wait: Wait): boolean {
  const { evidence, poll } = wait;
  const asked = evidence.calls.filter(
    ({ daemon, step }) => daemon === undefined && step <= poll.step,
  );
  const refusal = asked.findLast(({ exchange }) => exchange?.wait);
  const isBackingOff =
    refusal !== undefined &&
    refusal.step === asked.at(-1)?.step &&
    poll.atMs - refusal.sentAtMs < LONGEST_BACKOFF_MS;
  return isBackingOff || hasHappened(wait, "access");
}

function waitedUnder(limitMs: number): (wait: Wait) => boolean {
  return ({ event, poll }) => poll.atMs - Date.parse(event.detectedAt) < limitMs;
}

/** No snapshot shows the hold of a session of the public lane. */
function metFaultOfModel({ evidence, followers }: Wait): boolean {
  return followers.some(({ isHeld }) => isHeld) || evidence.unanswered.length > 0;
}

/** One pull request, or the public lane, may use as many prompts as it leaves to the others. */
function hasHadItsShare({ evidence, event, poll }: Wait): boolean {
  const { prompts, calls, afterPolls, setUp } = evidence;
  const isLately = (atMs: number): boolean =>
    atMs <= poll.atMs && atMs > poll.atMs - HOUR_MS - MINUTE_MS;
  // One whose answer was lost counts from when it is settled.
  const keys = new Set(calls.filter(({ sentAtMs }) => isLately(sentAtMs)).map(({ key }) => key));
  const all = prompts.filter(({ sends }) => keys.has(sends[0].key));
  const own = all.filter(({ subject, isPublic }) => isPublic || subject === event.number - 1);
  // A public prompt counts from when it is queued, though no session may be free for it yet.
  const queued = new Set(
    afterPolls
      .filter(({ atMs }) => isLately(atMs))
      .flatMap(({ events }) => events.filter(({ reason }) => reason === "public_queue"))
      .map(({ id }) => id),
  );
  const limit = setUp.tightLimits ? TIGHT_WAKES_PER_HOUR : USUAL_WAKES_PER_HOUR;
  return all.length + own.length + 2 * queued.size >= limit;
}

/** Its turn is queued or under way, or GitHub takes no reply. */
function isLaneAtWork(wait: Wait): boolean {
  const { calls, evidence } = wait;
  const isGoing = calls.some(
    ({ route, heard, sessionId = "" }) =>
      route === "post" ||
      (!evidence.sessions.has(sessionId) &&
        (heard?.status === 202 || ["queued", "running"].includes(String(fieldOf(heard, "state"))))),
  );
  return isGoing || wasTurnedAway(wait) || cannotAskGitHub(wait) || metFaultOfModel(wait);
}

/** For each reason that an event may wait with for long, what must be so. Any other is no reason. */
const GROUNDS: Partial<Record<Event["reason"], (wait: Wait) => boolean>> = {
  earlier_event: ({ before, poll, event }) =>
    [...before.events, ...poll.events].some(
      ({ number, reason }) => number === event.number && reason !== event.reason,
    ),
  session_busy: isBusy,
  queue_full: wasTurnedAway,
  waits_for_person: (wait) =>
    isBusy(wait) &&
    (hasHappened(wait, "switch", "terminal") ||
      wait.evidence.shellCalls.some((call) => call.permission)),
  session_unavailable: (wait) => wasTurnedAway(wait) || couldNotAttribute(wait),
  send_unclear: wasTurnedAway,
  snapshot_incomplete: (wait) => wait.isPartial || cannotAskGitHub(wait),
  sender_unchecked: cannotAskGitHub,
  binding_expected: waitedUnder(5 * MINUTE_MS),
  authorship_unclear: waitedUnder(10 * MINUTE_MS),
  ci_running: (wait) => wait.evidence.setUp.reruns === true && waitedUnder(30 * MINUTE_MS)(wait),
  hourly_limit: hasHadItsShare,
  public_queue: isLaneAtWork,
  usage_limit: metFaultOfModel,
  model_unavailable: metFaultOfModel,
  agent_logged_out: metFaultOfModel,
  session_lost: ({ evidence }) => metFault(evidence, "lost_history"),
  paused: ({ evidence, event }) => hasCause(evidence, event),
  sender_unapproved: ({ evidence }) => evidence.setUp.token === "contributor",
};
