import type { Schemas } from "@homeward/sdk";
import type { Press, PressResult } from "../outbox/card.ts";
import type { Attachment } from "../outbox/media.ts";
import type { ReplyProgress } from "../outbox/outbox.ts";

/** Something that a person said to the agent, which has passed the channel's gates. */
export interface Message {
  /** Unique in the channel. A message whose id is known is not run again. */
  id: string;
  /**
   * When it came to be, in milliseconds since the epoch, and the same whenever this id is given.
   * Once old messages have been forgotten, one that is no newer than they were is refused.
   */
  sentAtMs: number;
  /** The chat, issue or pull request. Messages of one thread share a session and run in order. */
  thread: string;
  /** Where the reply goes. Stored, and handed back to `send` unread. */
  address: string;
  sender: { id: string; name: string };
  /** True in a one-to-one chat. */
  direct?: boolean;
  /** The group, as the config's `groups` names it. Default: `thread`. */
  groupId?: string;
  /** False for a group's message that is not addressed to us. The group policy may still want it. */
  mentioned?: boolean;
  /** What the agent receives. It may be empty if there are attachments. */
  prompt: string;
  /**
   * The sender's own words without the mention of us, in which a command may be found. Never give
   * words that were quoted, forwarded or transcribed.
   */
  typed?: string;
  /** The message that this one quotes or forwards. The agent gets it as untrusted text. */
  quoted?: string;
  attachments?: Attachment[];
}

/** Prompts for a message that has no words of its sender's own. */
export const FORWARDED = "The user forwarded these messages to you.";
export const UNREADABLE = "The user sent a kind of message that cannot be passed on to you.";

export interface TurnSignal {
  /** The message that the turn answers. */
  messageId: string;
  address: string;
  state: "started" | "completed" | "failed" | "cancelled" | "silent";
}

/** A dead message has a `hold` if the model never dealt with it, and it is worth giving again later. */
export type Progress =
  | { state: "running"; sessionId: string; promptId: string }
  | (ReplyProgress & { sessionId?: string; promptId?: string; hold?: Schemas["Hold"] | undefined });

export interface ConversationSettings {
  /** The channel's name in the config file, which keeps its stored state apart from others'. */
  channel: string;
  /** Anyone may read what we post, so nothing that a session did in private is ever sent. */
  isPublic: boolean;
  /** Where new sessions work. The daemon's primary workspace by default. */
  cwd?: string | undefined;
  agent?: string | undefined;
  /** Put before the first prompt of each session. */
  instructions?: string | undefined;
}

/** What a channel sees of its chat. */
export interface Chat {
  /** Stores the message, in the caller's transaction if one is open. */
  accept(message: Message): void;
  /** Queues plain text that belongs to no conversation, unless its key is known. */
  notify?(notice: { key: string; address: string; text: string }): void;
  press?(press: Press): PressResult;
  /** Takes every message and reply as far as it can go now. It never sleeps. */
  advance(): Promise<void>;
  /** Undefined for an id that was never accepted, or that finished over 30 days ago. */
  progress(messageId: string): Progress | undefined;
  /** From now on, advances by itself on the clock while anything is unfinished. */
  start(): void;
  /** Stops the clock, and waits for the requests in flight. */
  stop(): Promise<void>;
}
