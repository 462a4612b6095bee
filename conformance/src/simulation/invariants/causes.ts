import { HOUR_MS } from "@homeward/base";
import type { Schemas } from "@homeward/sdk";
import {
  type Event,
  type Evidence,
  failureIn,
  isAbout,
  isEjection,
  isWatchEvent,
  metFault,
} from "../model/evidence.ts";
import type { Look } from "../model/looks.ts";
import { showsNoFollower } from "../model/names.ts";
import type { Prompt } from "../model/prompts.ts";
import { hearingOf } from "../model/senders.ts";
import { saysGone } from "../model/views.ts";
import { fieldOf, type Said } from "../play/journal.ts";
import { TIGHT_AUTO_WAKES } from "../play/set-up.ts";
import { REPLY_PREFIX } from "../play/speech.ts";

const HORIZON_MS = 4 * HOUR_MS;
const USUAL_AUTO_WAKES = 5;
const AUTOMATIC_KINDS = ["ci_failure", "ci_passed", "merge_conflict"];

/** An event, with the part of the evidence that concerns it. */
interface Case {
  evidence: Evidence;
  event: Event;
  words: Said | undefined;
  /** The prompts that did or may have carried it. */
  prompts: Prompt[];
  /** From the look that raised it to the one before it got its state. */
  looks: Look[];
  detectedAtMs: number;
  endedAtMs: number;
}

function caseOf(evidence: Evidence, event: Event): Case {
  const [detectedAtMs, endedAtMs] = [Date.parse(event.detectedAt), Date.parse(event.updatedAt)];
  const words = evidence.said.findLast((said) => isAbout(event, said));
  const prompts = evidence.prompts.filter(({ subject, alert, delivers }) =>
    words ? delivers.includes(words) : subject === event.number - 1 && alert?.kind === event.kind,
  );
  const all = (evidence.looks[event.number - 1] ?? []).filter(({ atMs }) => atMs <= endedAtMs);
  const looks = all.slice(
    Math.max(
      0,
      all.findLastIndex(({ atMs }) => atMs <= detectedAtMs),
    ),
  );
  return { evidence, event, words, prompts, looks, detectedAtMs, endedAtMs };
}

/** Every state that an event is known to have ended in, those that a replay undid included. */
export function endingsOf({ beforeReplays, events }: Evidence): Event[] {
  const dead = beforeReplays
    .flatMap((before) => before.events)
    .filter(({ state }) => state === "dead");
  return [...dead, ...events];
}

export function refusalsOf(evidence: Evidence, event: Event): number {
  const sends = caseOf(evidence, event).prompts.flatMap((prompt) => prompt.sends);
  return sends.filter(({ heard }) => heard?.status === 400).length;
}

const isAdmitted = ({ prompts }: Case): boolean =>
  prompts.some(({ admissions }) => admissions.size > 0);
const ranOutOfTime = ({ detectedAtMs, endedAtMs }: Case): boolean =>
  endedAtMs - detectedAtMs >= HORIZON_MS;
const wasRefused = ({ evidence, event }: Case): boolean => refusalsOf(evidence, event) >= 3;

/** What the daemon told the adapter of the turns that carried it. */
function turnsOf({ evidence, prompts }: Case): unknown[] {
  const ids = prompts.flatMap(({ admissions }) => [...admissions.keys()]);
  return evidence.calls
    .filter(({ route, path }) => route === "turn" && ids.some((id) => path.endsWith(id)))
    .map(({ heard }) => (heard?.status === 404 ? "forgotten" : fieldOf(heard, "state")));
}

/** By the agent's own record, and whatever the daemon says. */
function wasAnswered({ evidence: { received, unanswered }, prompts }: Case): boolean {
  // A key that was refused can be sent again with another text.
  const sent = prompts.flatMap(({ sends }) => sends.flatMap(({ text }) => text ?? []));
  const count = (texts: string[]): number =>
    texts.filter((text) => sent.some((one) => text.includes(one))).length;
  return count(unanswered) === 0 || count(received) > count(unanswered);
}

/** An agent did meet this fault, and the last snapshot still has its hold. */
function isHeldFor({ evidence }: Case, cause: string): boolean {
  const rows = evidence.calls
    .filter((call) => call.route === "snapshot" && call.step === evidence.step)
    .flatMap(({ heard }) => (fieldOf(heard, "bindings") ?? []) as Schemas["PrBinding"][]);
  return metFault(evidence, cause) && rows.some(({ hold }) => hold?.cause === cause);
}

function isRefused({ evidence, words, endedAtMs }: Case): boolean {
  return hands(words).some((login) => hearingOf(evidence, login, false, endedAtMs) === "refused");
}

function hands(words: Said | undefined): Said["author"][] {
  return words ? [words.author, words.addedTo ?? words.author] : [];
}

function rerunsAskedFor({ evidence, endedAtMs, detectedAtMs }: Case): (number | undefined)[] {
  return evidence.calls
    .filter(({ path }) => path.endsWith("/rerun-failed-jobs"))
    .filter(({ sentAtMs }) => sentAtMs >= detectedAtMs && sentAtMs <= endedAtMs)
    .map(({ heard }) => heard?.status);
}

/** None of the checks that it tells of was failing, though others may have been. */
function hasRecovered({ evidence, event, looks, endedAtMs }: Case): boolean {
  const { head = "-", names = [] } = failureIn(event) ?? {};
  return evidence.github.happenings
    .filter((each) => each.kind === "checks-changed")
    .filter((each) => each.head.startsWith(head) && each.atMs <= endedAtMs)
    .some(
      ({ atMs, failed }) =>
        atMs >= (looks[0]?.atMs ?? 0) && !names.some((name) => failed.includes(name)),
    );
}

function hadNoFollower({ evidence, event, detectedAtMs, endedAtMs }: Case): boolean {
  return evidence.views
    .filter(
      ({ isComplete, askedAtMs, atMs }) =>
        isComplete && askedAtMs > detectedAtMs && atMs <= endedAtMs,
    )
    .some((view) => showsNoFollower(evidence, view, event.number - 1, endedAtMs));
}

/** A new watch begins afresh, and raises again whatever still stands. */
function hasCleared(each: Case): boolean {
  const { evidence, event, looks } = each;
  const { removals = [], mergeCommit } = evidence.pulls[event.number - 1]?.model ?? {};
  const wasQueuedAgain = removals.length + Number(mergeCommit !== undefined) > 1;
  const hasMoved = ({ conflicting, continues, head }: Look): boolean =>
    conflicting === true || !continues || head !== looks[0]?.head;
  if (isEjection(event)) return wasQueuedAgain || looks.some(hasMoved);
  if (event.kind === "ci_failure" && hasRecovered(each)) return true;
  return looks.slice(1).some(({ conflicting, ci, continues, head }) => {
    if (event.kind === "merge_conflict")
      return conflicting === false || !continues || head !== looks[0]?.head;
    if (event.kind === "ci_failure") return ci.some((verdict) => verdict !== "failing");
    if (event.kind !== "ready_to_merge") return ci.some((verdict) => verdict !== "passing");
    const wasQueued = removals.length > 0 || mergeCommit !== undefined;
    const isGreen = ci.length > 0 && ci.every((verdict) => ["passing", "none"].includes(verdict));
    return wasQueued || !continues || conflicting === true || !isGreen || head !== looks[0]?.head;
  });
}

/** The session may have it, and has since said that it is gone, or never said anything clear. */
function cannotBeSettled(each: Case): boolean {
  const { calls, lapses } = each.evidence;
  const isUnclear =
    lapses.length > 0 ||
    each.prompts.some(({ sends }) => sends.some(({ fault, heard }) => fault || !heard));
  const isSpent = (one: Case): boolean => ranOutOfTime(one) || wasRefused(one);
  return isUnclear && (calls.some(saysGone) || [each, ...givenUpWith(each)].some(isSpent));
}

/** A prompt that may have landed cannot be split, so its events end with the one that has tried longest. */
function givenUpWith({ evidence, event, prompts }: Case): Case[] {
  return endingsOf(evidence)
    .filter(({ reason, updatedAt }) => reason === "unsettled" && updatedAt === event.updatedAt)
    .map((other) => caseOf(evidence, other))
    .filter((other) => other.prompts.some((prompt) => prompts.includes(prompt)));
}

function couldNotReply(each: Case): boolean {
  const { calls, lapses } = each.evidence;
  const hasFailedPost = calls.some(
    ({ route, path, heard, fault }) =>
      route === "post" &&
      path.includes(`/${each.event.number}/`) &&
      (fault !== undefined || heard?.status === 404),
  );
  const hasBadTurn = turnsOf(each).some((state) =>
    ["failed", "cancelled", "forgotten"].includes(String(state)),
  );
  const mayHavePosted = isAdmitted(each) && (hasFailedPost || lapses.length > 0);
  return hasBadTurn || mayHavePosted || ranOutOfTime(each) || wasRefused(each);
}

function isPaused({ evidence, event, words }: Case): boolean {
  const { deeds, prompts, setUp } = evidence;
  const subject = event.number - 1;
  const isAutomatic = words ? words.author.endsWith("[bot]") : AUTOMATIC_KINDS.includes(event.kind);
  const wakes = prompts.filter(
    (prompt) =>
      prompt.subject === subject &&
      (AUTOMATIC_KINDS.includes(prompt.alert?.kind ?? "") ||
        prompt.delivers.some(({ author }) => author.endsWith("[bot]"))),
  );
  const byHand = deeds.some((deed) => deed.do === "pause" && deed.subject === subject);
  return (
    isAutomatic &&
    (byHand || wakes.length >= (setUp.tightLimits ? TIGHT_AUTO_WAKES : USUAL_AUTO_WAKES))
  );
}

/** For each reason that an event may end with, what must have happened. Any other is no ending. */
const CAUSES: Partial<Record<Event["reason"], (each: Case) => boolean>> = {
  admitted: (each) => isAdmitted(each) && each.evidence.setUp.profile === "core",
  turn_ended: (each) => turnsOf(each).includes("completed") && wasAnswered(each),
  unconfirmed: (each) =>
    turnsOf(each).some((state) => state === "forgotten" || state === "cancelled"),
  no_reply: (each) =>
    each.prompts.some(({ delivers }) => delivers.some(({ turn }) => turn === "no-reply")),
  replied: ({ evidence, prompts }) =>
    prompts
      .flatMap(({ delivers }) => delivers)
      .some(({ tag }) => evidence.posts.some(({ body }) => body.includes(REPLY_PREFIX + tag))),

  sender_refused: isRefused,
  bot_not_allowed: isRefused,
  own_comment: ({ words }) => words !== undefined && words.byAgent !== "no",
  own_login: ({ evidence, words }) =>
    words?.author === "maintainer" && !words.addressed && !evidence.attributesComments,

  cleared: hasCleared,
  head_gone: ({ looks }) => new Set(looks.map(({ head }) => head)).size > 1,
  head_known: ({ evidence, looks }) =>
    evidence.views.some(({ candidates }) =>
      candidates.some(({ head }) => looks.some((look) => look.head === head)),
    ),
  pr_closed: ({ looks }) => looks.some(({ state }) => state !== "OPEN"),
  thread_resolved: ({ words }) =>
    words !== undefined &&
    words.threads.length > 0 &&
    words.threads.every(({ model }) => model.isResolved),
  rerun: (each) => rerunsAskedFor(each).includes(201),
  rerun_unconfirmed: (each) =>
    each.evidence.setUp.reruns === true &&
    (each.evidence.lapses.length > 0 ||
      rerunsAskedFor(each).some((status) => status !== 201) ||
      each.evidence.calls.some(({ exchange }) => exchange?.wait)),
  no_follower: hadNoFollower,
  withdrawn: (each) => turnsOf(each).includes("cancelled"),

  attempts_exhausted: wasRefused,
  waited_too_long: ranOutOfTime,
  unsettled: cannotBeSettled,
  turn_failed: (each) => turnsOf(each).includes("failed"),
  turn_cancelled: (each) => turnsOf(each).includes("cancelled"),
  reply_failed: couldNotReply,

  agent_logged_out: (each) => isHeldFor(each, "login"),
  session_lost: (each) => isHeldFor(each, "lost_history"),
  paused: isPaused,
  sender_unapproved: ({ evidence, words }) =>
    hands(words).some(
      (login) =>
        hearingOf(evidence, login, false, evidence.lapses.length > 0 ? 0 : Infinity) ===
        "unapproved",
    ),
  earlier_event: ({ evidence, event }) =>
    isWatchEvent(event) &&
    evidence.events.some(
      (other) =>
        other.number === event.number &&
        other.id < event.id &&
        ["paused", "agent_logged_out", "session_lost"].includes(other.reason),
    ),
};

export function hasCause(evidence: Evidence, event: Event): boolean {
  return CAUSES[event.reason]?.(caseOf(evidence, event)) ?? false;
}

/** Only a person can keep an event waiting for good. */
export function mayWait(evidence: Evidence, event: Event): boolean {
  return event.state === "waiting" && hasCause(evidence, event);
}
