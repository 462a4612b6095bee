import type { Log } from "@homeward/base";
import type { Transport } from "./outbox/transport.ts";
import type { Message } from "./turns/message.ts";
import type { Preview } from "./watch/streaming.ts";

/** What Homeward gives a channel. */
export interface ChannelHost {
  /**
   * Hands over a message that was addressed to us. True once it is on disk, and false if the sender
   * policy turns it away. If it throws, nothing was stored: do not acknowledge the message.
   */
  receive(message: Message): boolean;
  /** Milliseconds since the epoch. */
  now(): number;
  fetch: typeof fetch;
  log: Log;
}

/** All that is particular to one platform. Homeward does the rest. */
export interface Platform extends Transport {
  /** True where anyone may read the replies. A public channel cannot follow a bound session. */
  isPublic: boolean;
  /** For a platform that is asked for its messages, rather than pushing them. */
  polling?: {
    intervalMs: number;
    /** Passes new messages to `receive`. It may hold a long poll open only if `mayWait`. */
    collect(options: { mayWait: boolean; signal: AbortSignal }): Promise<void>;
  };
  /** For a platform that pushes: listen or connect. */
  start?(): Promise<void>;
  stop?(): Promise<void>;
  /** For a platform that streams. A preview may be dropped: the whole reply still comes by `send`. */
  preview?(preview: Preview): void;
  /** Where a message to one of `allowedUsers` alone goes, if it can go. `notify.channel` needs it. */
  addressOf?(userId: string): string | undefined;
  /** Whom the channel acts as, once that is known. */
  account?(): string | undefined;
  /** What a person must type before a command for the channel to hear it, once that is known. */
  commandPrefix?(): string | undefined;
}

/** A channel module's default export. It throws if `options` are wrong, and says how. */
export type CreatePlatform = (options: Record<string, unknown>, host: ChannelHost) => Platform;
