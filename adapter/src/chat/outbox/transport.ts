import type { Cards } from "./card.ts";
import type { Dialect } from "./dialect.ts";
import type { Media } from "./media.ts";
import type { OutgoingPart, SendResult } from "./part.ts";

export interface SentQuery {
  address: string;
  /** The result of the dialect's `marker`, to look for in our own messages. */
  marker: string;
  /** When the send began, by our clock, in milliseconds since the epoch. */
  sentAtMs: number;
}

export type FindResult =
  | { outcome: "found"; url?: string }
  | { outcome: "absent" }
  /** The look failed, and is tried again. A `findSent` that throws counts as this. */
  | { outcome: "unknown"; reason: string; retryAfterMs?: number };

/** What a platform gives the chat: its dialect, and how it sends. */
export interface Transport {
  dialect: Dialect;
  /** Makes one request, and neither retries nor sleeps. */
  send(part: OutgoingPart): Promise<SendResult>;
  /** Settles an unclear send. Without it, such a reply ends dead. */
  findSent?(query: SentQuery): Promise<FindResult>;
  /**
   * For how long the platform drops a repeat of a part's `id`. Within it, an unclear part is sent
   * again, so it arrives exactly once. Answer `sent` if the platform calls it a duplicate.
   */
  dedupesForMs?: number | undefined;
  /**
   * The chat that an address is in, where addresses differ from message to message. Order, holds and
   * `latestAddress` go by it, and it is logged in place of the address. Default: the address.
   */
  chatOf?: ((address: string) => string) | undefined;
  cards?: Cards | undefined;
  media?: Media | undefined;
}
