import type { Dialect } from "./dialect.ts";

/** One visible message: labelled, marked, and within the dialect's limit. Send `text` as it is. */
export interface OutgoingPart {
  /** The `address` of the message that this answers. */
  address: string;
  text: string;
  /** True when `text` is not markup, because the platform refused the markup. */
  plain: boolean;
}

export type SendResult =
  | { outcome: "sent"; url?: string }
  /** Nothing was written, for a reason that passes: a rate limit, or no connection. */
  | { outcome: "deferred"; reason: string; retryAfterMs?: number }
  /** Nothing was written, because the platform said no. It spends one of three attempts. */
  | { outcome: "refused"; reason: string; retryAfterMs?: number }
  /** Nothing was written, because the markup did not parse. The part comes again as plain text. */
  | { outcome: "bad-markup"; reason: string }
  /** It may have been written, so it is never sent again. A `send` that throws counts as this. */
  | { outcome: "unclear"; reason: string };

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
}
