import { SECOND_MS } from "@homeward/base";
import type { WorldOptions } from "../../world/index.ts";
import type { SetUp } from "../scenario/scenario.ts";

/** The pull request that `outsider` opened, and the text there that only they chose. */
export const OUTSIDERS_PULL = 2;
export const OUTSIDERS_TEXT = "chosen-by-outsider";

export const TIGHT_AUTO_WAKES = 2;
export const TIGHT_WAKES_PER_HOUR = 6;

export function poolSize({ tightLimits }: SetUp): number {
  return tightLimits ? 2 : 8;
}

export function isGitHub({ forge = "github" }: SetUp): boolean {
  return forge === "github";
}

const USUAL_EVENTS = ["ci_failure", "merge_conflict", "head_change", "state_change"];

const WATCHED: Record<SetUp["watched"], string[]> = {
  all: [...USUAL_EVENTS, "ci_passed", "ready_to_merge"],
  usual: USUAL_EVENTS,
  "no-ci": USUAL_EVENTS.slice(1),
  none: [],
};

/** The public lane needs a daemon that can make sessions. */
export function repliesInPublic({ lanes, profile }: SetUp): boolean {
  return lanes !== "private" && profile !== "core";
}

export function watchedKinds({ lanes, watched }: SetUp): string[] {
  return lanes === "public" ? [] : WATCHED[watched];
}

export function notificationIntervalMs({ tightLimits }: SetUp): number {
  return (tightLimits ? 90 : 60) * SECOND_MS;
}

export function worldOptions(setUp: SetUp): WorldOptions {
  return {
    daemons: setUp.daemons,
    github: { tokenKind: setUp.token === "fine-grained" ? "fine-grained" : "classic" },
    forge: setUp.forge === "github" ? undefined : setUp.forge,
    maxLiveSessions: poolSize(setUp),
    ...(setUp.tightLimits && { maxWaitingSessions: 1 }),
    channel: {
      deliverToBoundSessions: setUp.lanes !== "public",
      prWatchEvents: watchedKinds(setUp),
      publicReplies: repliesInPublic(setUp),
      senderPolicy: setUp.senderPolicy,
      allowedUsers: setUp.senderPolicy === "allowlist" ? ["reviewer"] : [],
      allowedBots: ["helper"],
      rerunFailed: setUp.reruns && watchedKinds(setUp).includes("ci_failure") ? "once" : "never",
      ...(setUp.tightLimits && {
        maxAutoWakes: TIGHT_AUTO_WAKES,
        maxWakesPerHour: TIGHT_WAKES_PER_HOUR,
      }),
    },
  };
}
