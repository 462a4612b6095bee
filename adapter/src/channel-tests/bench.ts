import type { Dialect } from "../chat/outbox/dialect.ts";

export interface Person {
  /** As `allowedUsers` would name them. */
  id: string;
  /** As a label should show them. */
  name: string;
}

/** A message of the channel's, as the platform holds it. */
export interface Posted {
  /** What was sent, markup included. */
  sent: string;
  /** What a reader sees, once the markup is rendered. */
  shown: string;
}

/** A stand-in for the platform, which the tests act through and look at. */
export interface Bench {
  /** The channel's entry in the config file. The tests set the sender keys and `multiSession`. */
  config: Record<string, unknown>;
  /** For `type: module`: what importing the module gives. */
  module?: unknown;
  /** Carries the channel's HTTP requests. Default: the global `fetch`. */
  fetch?: typeof fetch;
  /** The person addresses the channel: in one group or thread that all share, or else directly. */
  say(person: Person, text: string, where: "group" | "direct"): void | Promise<void>;
  /** Oldest first. A stream's chunks do not count. */
  posted(): Posted[];
  /** Turns the next send away, and asks the channel to wait this long. */
  limitNextSend(waitMs: number): void;
  /** Posts the next message, and then breaks the connection instead of answering. */
  loseNextAnswer(): void;
  close(): void | Promise<void>;
}

export interface ChannelUnderTest {
  limit: Dialect["limit"];
  /** The dialect's, if it has one. */
  sentinel?: string;
  hasDirectChats: boolean;
  /** Three people. Give the first a name with the platform's markup in it, if names can hold any. */
  people: readonly [Person, Person, Person];
  /** Starts a fresh stand-in. `now` is the tests' clock, which runs ahead of the real one. */
  open(now: () => number): Bench | Promise<Bench>;
}
