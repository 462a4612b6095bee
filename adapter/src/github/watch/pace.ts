import { DAY_MS, HOUR_MS } from "@homeward/base";
import { BATCH_SIZE } from "../api/batches.ts";
import { RESERVED_SHARE } from "../api/rate-limits.ts";
import type { Quota } from "../observation.ts";
import type { Baseline } from "./baseline.ts";

/** While more than this share of the quota is left, polls keep their interval. */
const CAREFREE_SHARE = 0.5;

/** How long to leave GitHub alone after a poll, so that our share of the quota lasts to its reset. */
export function restAfterPollMs(quota: Quota | undefined, prs: number, nowMs: number): number {
  if (quota === undefined || quota.remaining > quota.limit * CAREFREE_SHARE) return 0;
  const untilResetMs = Math.min(Math.max(quota.resetAtMs - nowMs, 0), HOUR_MS);
  const spare = quota.remaining - quota.limit * RESERVED_SHARE;
  const affordablePolls = Math.floor(spare / Math.max(Math.ceil(prs / BATCH_SIZE), 1));
  return untilResetMs / Math.max(affordablePolls, 1);
}

export function isSweepDue(baseline: Baseline | undefined, nowMs: number): boolean {
  return baseline?.sweep === undefined || Math.abs(nowMs - baseline.sweep.atMs) >= HOUR_MS;
}

/** One that closed over a day ago can still get a comment or be reopened, but seldom does. */
export function isResting(baseline: Baseline | undefined, nowMs: number): boolean {
  if (baseline === undefined || baseline.state === "open") return false;
  return nowMs - (baseline.closedAtMs ?? nowMs) > DAY_MS && !isSweepDue(baseline, nowMs);
}
