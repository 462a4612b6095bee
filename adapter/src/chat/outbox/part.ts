/** Where one visible thing goes, and what it is known by. */
export interface Destination {
  /**
   * The same on every try, across restarts, and never used for anything else: the platform's
   * idempotency key. At most 50 ASCII letters, digits, dots and hyphens.
   */
  id: string;
  /** The `address` of the message that this answers. */
  address: string;
  /** That of the newest message from the same chat, whose reply token is the freshest. */
  latestAddress: string;
}

/** One visible message: labelled, marked, and within the dialect's limit. Send `text` as it is. */
export interface OutgoingPart extends Destination {
  text: string;
  /** True when `text` is not markup, because the platform refused the markup. */
  plain: boolean;
  /** Its place in the reply, from 0. Only the first has the dialect's `mention`. */
  index: number;
  /** The start of its own words, with no label: one short line of plain text, never empty. */
  title: string;
}

export type SendResult =
  /** `ref` is the platform's name for a card, by which it is updated. */
  | { outcome: "sent"; url?: string; ref?: string }
  /** Nothing was written, for a reason that passes: a rate limit, or no connection. */
  | { outcome: "deferred"; reason: string; retryAfterMs?: number }
  /**
   * Nothing was written, because the chat's reply window is shut. This chat alone waits for its next
   * message, or for `retryAfterMs` if the platform's answer may also mean a rate limit.
   */
  | { outcome: "held"; reason: string; retryAfterMs?: number }
  /** Nothing was written, because the platform said no. It spends one of three attempts. */
  | { outcome: "refused"; reason: string; retryAfterMs?: number }
  /** Nothing was written, because the markup did not parse. The part comes again as plain text. */
  | { outcome: "bad-markup"; reason: string }
  /**
   * It may have been written, so it is never sent again, unless the platform has `dedupesForMs`.
   * A `send` that throws counts as this.
   */
  | { outcome: "unclear"; reason: string };
