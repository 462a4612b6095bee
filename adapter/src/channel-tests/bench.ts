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
  /** What a reader sees, once the markup is rendered, after any mention at its start. */
  shown: string;
  /** The id of the person whom it begins by mentioning. */
  mention?: string | undefined;
  /** The `value` of each button that it has now. */
  buttons?: string[] | undefined;
  /** A streamed card that the platform has not been told is finished. */
  isStreaming?: boolean | undefined;
}

interface BenchFile {
  name: string;
  bytes: Uint8Array;
}

/** What a platform can do. Each brings more tests, which need the bench's members that name it. */
export type Ability =
  /** It has `connect`. */
  | "socket"
  /** It can deliver a message twice. */
  | "redelivery"
  /** It delivers again what was not acknowledged, or what lies after the cursor. */
  | "acknowledgement"
  /** Its access token expires, and the channel renews it. */
  | "token"
  /** It has `dedupesForMs`. */
  | "dedupe"
  /** Its sends can be `held`. */
  | "window"
  /** It has `dialect.mention`, in groups. */
  | "mention"
  /** It has `cards.streamEveryMs`. */
  | "streaming"
  /** It has `cards.hasButtons`. */
  | "buttons"
  /** A permission card loses its buttons when the request has ended. */
  | "card-updates"
  /** A streamed card has a Stop button. */
  | "stop"
  | "media-in"
  | "media-out"
  /** It has `addressOf`. The person writes to the channel first. */
  | "notifications"
  /** It has `check`. */
  | "check";

/**
 * A stand-in for the platform, which the tests act through and look at. No timer of the host's ever
 * fires: the tests poll, which also dials. What is said while no client is connected must be
 * delivered to the next that connects.
 */
export interface Bench {
  /** The channel's entry in the config file. The tests set the sender keys and `multiSession`. */
  config: Record<string, unknown>;
  /** For `type: module`: what importing the module gives. */
  module?: unknown;
  /** Carries the channel's HTTP requests. Default: the global `fetch`. */
  fetch?: typeof fetch;
  /** The person addresses the channel: in one group or thread that all share, or else directly. */
  say(person: Person, text: string, where: "group" | "direct"): void | Promise<void>;
  /** Oldest first. A card counts once, as it is now. Files and the chunks of `preview` do not count. */
  posted(): Posted[];
  /** Turns the next send away, and asks the channel to wait this long. */
  limitNextSend(waitMs: number): void;
  /** Posts the next message, and then breaks the connection instead of answering. */
  loseNextAnswer(): void;
  /** What `homeward login` would have stored. */
  credentials?: Record<string, string>;
  /** `socket`: breaks the connection from the platform's side. */
  dropSocket?(): void | Promise<void>;
  /** `redelivery`: delivers the last message once more, as the platform would. */
  redeliver?(): void | Promise<void>;
  /** `token`: refuses every access token that it has given so far. */
  expireToken?(): void;
  /** `dedupe`: breaks the connection on the next send, without posting it. */
  loseNextSend?(): void;
  /** `window`: refuses sends to each chat so far, until someone writes there again. */
  shutWindow?(): void;
  /** `buttons`, `stop`: the person presses a button that `posted` has shown, even if it is gone now. */
  press?(person: Person, value: string): void | Promise<void>;
  /** `media-in`: the person sends a PNG image, in a direct chat. */
  sendImage?(person: Person, image: BenchFile): void | Promise<void>;
  /** `media-out`: the content of each file that the channel has sent, oldest first. */
  files?(): Uint8Array[];
  close(): void | Promise<void>;
}

export interface ChannelUnderTest {
  limit: Dialect["limit"];
  /** The dialect's, if it has one. */
  sentinel?: string;
  hasDirectChats: boolean;
  /** Default: true. Without groups, the tests speak in direct chats. */
  hasGroups?: boolean;
  can?: readonly Ability[];
  /** Three people. Give the first a name with the platform's markup in it, if names can hold any. */
  people: readonly [Person, Person, Person];
  /** Starts a fresh stand-in. `now` is the tests' clock, which runs ahead of the real one. */
  open(now: () => number): Bench | Promise<Bench>;
}
