import { isDeepStrictEqual } from "node:util";
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from "@homeward/base";
import type { Probe } from "../forge/observation.ts";
import type { StoredSubject } from "../inbox/subject-store.ts";
import type { Baseline, WatchStart } from "../kinds/baseline.ts";

const LOOKS_IN_AN_INTERVAL = 4;
const LEAST_GAP_MS = 10 * SECOND_MS;
/** No job runs for longer. CI that has shown nothing new since is waiting for something else. */
const STUCK_AFTER_MS = 6 * HOUR_MS;
/** So many are cheap enough to have every poll, touched or not. */
const FEW_PULLS = 200;
/** The promise is five minutes, and the polls themselves take some of that. */
const UNTOUCHED_WAIT_MS = 4.5 * MINUTE_MS;

export type Occasion = {
  nowMs: number;
  forgeNowMs: number;
} & (
  | { kind: "poll"; pollIntervalMs: number; withWaitingEvents: ReadonlySet<number> }
  /** `room` is how many one request asks about, so no amount of CI costs more than that request. */
  | { kind: "between polls"; room: number }
);

type Scheduled = Pick<StoredSubject, "id" | "baseline" | "start" | "seenMs">;

/** Which of the watched pull requests to ask the forge about now. */
export function dueForLook<Pull extends Scheduled>(watched: Pull[], occasion: Occasion): Pull[] {
  const { nowMs, forgeNowMs } = occasion;
  const stillMs = ({ baseline }: Pull): number =>
    forgeNowMs - (baseline?.touchedAtMs ?? forgeNowMs);

  if (occasion.kind === "between polls") {
    return watched
      .filter((pull) => isCiRunning(pull.baseline) && stillMs(pull) < STUCK_AFTER_MS)
      .sort((a, b) => stillMs(a) - stillMs(b))
      .slice(0, occasion.room);
  }

  const awake = watched.filter(({ start, baseline }) => start || !isResting(baseline, occasion));
  if (awake.length <= FEW_PULLS) return awake;
  const canWait = ({ id, start, seenMs }: Pull): boolean =>
    start === undefined &&
    !occasion.withWaitingEvents.has(id) &&
    Math.abs(nowMs - (seenMs ?? 0)) + occasion.pollIntervalMs <= UNTOUCHED_WAIT_MS;
  return awake.filter((pull) => stillMs(pull) <= DAY_MS || !canWait(pull));
}

/** How long after a poll each look at running CI comes. */
export function delaysBetweenPolls(pollIntervalMs: number): number[] {
  const looks = Math.min(LOOKS_IN_AN_INTERVAL, Math.floor(pollIntervalMs / LEAST_GAP_MS));
  return Array.from({ length: looks }, (_, index) => (index * pollIntervalMs) / looks).slice(1);
}

export function isSweepDue(baseline: Baseline | undefined, nowMs: number): boolean {
  return baseline?.sweep === undefined || Math.abs(nowMs - baseline.sweep.atMs) >= HOUR_MS;
}

/** The next baseline's `touchedAtMs`. A forge's own time of update leaves CI out. */
export function touchedAt(
  { before, start }: { before: Baseline | undefined; start: WatchStart | undefined },
  after: Baseline,
  { updatedAtMs }: Pick<Probe, "updatedAtMs">,
  forgeNowMs: number,
): number {
  const ciOf = ({ head, ci, failed = [], unfinished = [] }: Baseline): unknown[] => [
    head,
    ci,
    failed,
    unfinished,
  ];
  const knownMs = before?.touchedAtMs;
  const hasCiMoved =
    before?.ci !== undefined && knownMs !== undefined
      ? !isDeepStrictEqual(ciOf(before), ciOf(after))
      : isCiRunning(after);
  if (hasCiMoved) return forgeNowMs;
  const boundAtMs = start?.quiet === false ? start.sinceMs : 0;
  return Math.max(knownMs ?? 0, updatedAtMs ?? knownMs ?? forgeNowMs, boundAtMs);
}

function isCiRunning(baseline: Baseline | undefined): boolean {
  return baseline?.state === "open" && Boolean(baseline.unfinished?.length);
}

/** One that closed over a day ago can still get a comment or be reopened, but seldom does. */
function isResting(baseline: Baseline | undefined, { nowMs, forgeNowMs }: Occasion): boolean {
  if (baseline === undefined || baseline.state === "open") return false;
  return forgeNowMs - (baseline.closedAtMs ?? forgeNowMs) > DAY_MS && !isSweepDue(baseline, nowMs);
}
