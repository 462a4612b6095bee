import { MINUTE_MS, SECOND_MS } from "@homeward/base";
import type {
  StubComment,
  StubPull,
  StubReview,
  StubSubject,
  StubThread,
} from "@homeward/testkit/github-stub";
import type { MemoryTerminal } from "@homeward/testkit/memory-terminal";
import type { DaemonHost, World, WorldSession } from "../../world/index.ts";
import type { SetUp, Speech } from "../scenario/scenario.ts";
import { createJournal, type Journal } from "./journal.ts";
import { notificationIntervalMs, OUTSIDERS_TEXT } from "./set-up.ts";

export interface SessionState {
  session: WorldSession;
  /** The last one that it was opened in. */
  terminal?: MemoryTerminal;
  isHeld: boolean;
  isArchived: boolean;
  isDeleted: boolean;
}

/** A scenario as it is being played: its world, and what must be remembered between steps. */
export interface Run {
  world: World<DaemonHost>;
  journal: Journal;
  pulls: StubPull[];
  /** The pull requests, and then one issue. */
  subjects: StubSubject[];
  /** A session is started when a step first needs it. */
  sessions: Map<number, SessionState>;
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

export function startRun(world: World<DaemonHost>, setUp: SetUp): Run {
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
    sessions: new Map(),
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
