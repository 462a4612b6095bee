import type { Schemas } from "@homeward/sdk";
import type { Exchange, StubThread } from "@homeward/testkit/github-stub";
import type { Login, Route, SetUp, Turn } from "../scenario/scenario.ts";

export interface Answer {
  status: number;
  body: unknown;
}

/** A request from the adapter. Each moves the clock by a millisecond, so time gives their order. */
export interface Call {
  step: number;
  route: Route;
  method: string;
  path: string;
  sentAtMs: number;
  /** When the adapter got its answer or its error. */
  endedAtMs: number;
  /** Which daemon, and which of its lives served the call. Absent for GitHub. */
  daemon?: number | undefined;
  life?: number;
  sessionId?: string | undefined;
  clientId?: string | undefined;
  text?: string | undefined;
  key?: string | undefined;
  /** What the server answered, and when. */
  served?: Answer & { atMs: number };
  /** What reached the adapter. For a 304, the snapshot that it stands for. */
  heard?: Answer | undefined;
  exchange?: Exchange | undefined;
  /** How many of its daemon's agents were at work at some time while it was served, if that can be seen. */
  agents?: number | undefined;
  /** The fault that befell it. */
  fault?: string | undefined;
}

/** A comment or a review, once others can see it. */
export interface Said {
  /** In its text, and nowhere else. */
  tag: string;
  /** Any of these in a prompt means that the prompt delivers it. A mere quotation has no link. */
  links: string[];
  subject: number;
  author: Login;
  addressed: boolean;
  /** `perhaps`: the agent was to post it, but its tool call did not run there and then. */
  byAgent: "no" | "yes" | "perhaps";
  turn: Turn;
  atMs: number;
  /** If it is nothing but inline comments, their threads. */
  threads: StubThread[];
  /** For words that `author` has added by an edit: who wrote the comment. */
  addedTo?: Login;
}

/** Something that a person did to a session, a subject or the adapter. */
export interface Deed {
  do: string;
  atMs: number;
  sessionId?: string;
  subject?: number | undefined;
  /** The pull request's URL at the time. */
  url?: string | undefined;
  /** The tool call that a permission was given or refused for, or that the agent made there and then. */
  toolCallId?: string | undefined;
  /** Absent if it failed, and so may or may not have taken effect. */
  doneAtMs?: number;
}

export interface StartedSession {
  number: number;
  daemon: number;
  sourceType: string | undefined;
  /** A broken catalog cannot list it. */
  isInOtherWorkspace: boolean;
}

interface EventsAt {
  atMs: number;
  events: Schemas["ChannelEvent"][];
}

/** All that could be seen from outside while a scenario played. */
export interface Journal {
  setUp: SetUp;
  /** The steps that were polls. */
  polls: Set<number>;
  /** What still waited after each of them. */
  afterPolls: (EventsAt & { step: number })[];
  /** The number of the step that is playing. */
  step: number;
  calls: Call[];
  said: Said[];
  deeds: Deed[];
  /** The sessions that the story began, by id. Any other is the public lane's. */
  sessions: Map<string, StartedSession>;
  /** Sessions that kept an agent after a poll, though nothing had gone wrong or held them. */
  pinned: Set<string>;
  /** The times at which the adapter died or failed to write, and so may have lost what it knew. */
  lapses: { step: number; atMs: number; died: boolean }[];
  /** For each daemon, the times at which it died or failed to write. */
  daemonLapses: { daemon: number; atMs: number; died: boolean }[];
  /** The event list as it stood before each replay, which brings dead events back to life. */
  beforeReplays: EventsAt[];
  lines: { atMs: number; text: string }[];
  marks: Set<string>;
}

export function createJournal(setUp: SetUp): Journal {
  return {
    setUp,
    step: 0,
    polls: new Set(),
    afterPolls: [],
    calls: [],
    said: [],
    deeds: [],
    sessions: new Map(),
    pinned: new Set(),
    lapses: [],
    daemonLapses: [],
    beforeReplays: [],
    lines: [],
    marks: new Set(),
  };
}

/** A field of a JSON body that may be anything. */
export function fieldOf(answer: Answer | undefined, name: string): unknown {
  return Object(answer?.body)[name];
}
