import { MINUTE_MS, SECOND_MS } from "@homeward/base";
import type {
  StubComment,
  StubPull,
  StubReview,
  StubSubject,
  StubThread,
} from "@homeward/testkit/github-stub";
import type { MemoryTerminal } from "@homeward/testkit/memory-terminal";
import type { DaemonHost, World, WorldOptions, WorldSession } from "../../world/index.ts";
import type { SetUp, Speech } from "../scenario/scenario.ts";
import { createJournal, type Journal } from "./journal.ts";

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

export interface Role {
  session: WorldSession;
  /** The last one that it was opened in. */
  terminal?: MemoryTerminal;
  isHeld: boolean;
  isArchived: boolean;
  isDeleted: boolean;
}

/** A world with its cast, and what the story has to remember between steps. */
export interface Stage {
  world: World<DaemonHost>;
  journal: Journal;
  pulls: StubPull[];
  /** The pull requests, and then one issue. */
  subjects: StubSubject[];
  /** A session is started when a step first needs it. */
  roles: Map<number, Role>;
  drafts: { pull: number; review: StubReview; speech: Speech; tag: string }[];
  threads: { pull: number; thread: StubThread }[];
  comments: { subject: number; comment: StubComment; speech: Speech }[];
  /** The commit that each session's agent pushed last. */
  heads: Map<string, string>;
  /** How many more polls each daemon stays down for. */
  downForPolls: number[];
  isCatalogBroken: boolean;
  tags: number;
  note(text: string): void;
}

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

export function setStage(world: World<DaemonHost>, setUp: SetUp): Stage {
  const journal = createJournal(setUp);
  const repository = world.github.repository();
  if (setUp.token === "contributor") repository.grant(world.github.login, "read");
  world.github.setNotificationInterval(notificationIntervalMs(setUp) / SECOND_MS);
  // The second is so new that a binding may still be on its way.
  world.clock.jump(-10 * MINUTE_MS);
  const first = repository.openPull({ number: 1 });
  const from = repository.fork("outsider");
  const third = repository.openPull({ number: 3, author: "outsider", title: OUTSIDERS_TEXT, from });
  const issue = repository.openIssue({ number: 4, author: "reviewer" });
  world.clock.jump(10 * MINUTE_MS);
  const pulls = [first, repository.openPull({ number: 2 }), third];
  return {
    world,
    journal,
    pulls,
    subjects: [...pulls, issue],
    roles: new Map(),
    drafts: [],
    threads: [],
    comments: [],
    heads: new Map(),
    downForPolls: world.daemons.map(() => 0),
    isCatalogBroken: false,
    tags: 0,
    note: (text) => void journal.lines.push({ atMs: world.clock.now(), text }),
  };
}

/** The member of a list that a scenario's number stands for. */
export function at<Member>(list: readonly Member[], index: number): Member {
  const member = list[index % list.length];
  if (member === undefined) throw new RangeError("A step names a member of an empty list.");
  return member;
}
