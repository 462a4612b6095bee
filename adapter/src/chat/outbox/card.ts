import type { Dialect } from "./dialect.ts";
import type { OutgoingPart, SendResult } from "./part.ts";

export type ButtonAction = "approve" | "approve-always" | "deny" | "stop";

export interface Button {
  action: ButtonAction;
  /** Plain text. */
  label: string;
  /** `<card id>:<action>`, at most 64 bytes of ASCII. A press hands it back. */
  value: string;
}

/** A card is open while it is `running` or `waiting`. Any other state is its last. */
export type CardState =
  | { kind: "reply"; state: "running" | "completed" | "failed" | "cancelled" | "silent" }
  | { kind: "permission"; state: "waiting" | "approved" | "denied" | "expired" };

/**
 * A message that has buttons, or that changes: a reply as it is written, or a permission request.
 * `id` is the same in every version. `text` is the whole of this version, labelled and within the
 * limit, and says in words what the state is.
 */
export type Card = OutgoingPart &
  CardState & {
    /** The same as `text`, for a field that shows no markup. */
    plainText: string;
    /** Empty once the card is no longer open, and where `hasButtons` is not set. */
    buttons: Button[];
  };

/** Like `send`, each call makes one try. Whatever a card is `refused` goes by `send` instead. */
export interface Cards {
  /** Permission requests come as cards, and a running reply has a Stop button. */
  hasButtons: boolean;
  /** Replies are streamed, at most this often, and the card becomes the reply's first part. */
  streamEveryMs?: number | undefined;
  /** If a permission card holds less than a message: a longer request goes ahead of it, as text. */
  permissionLimit?: Dialect["limit"];
  /** Shows a new card. The `ref` of the result, or else the card's id, comes back in `update`. */
  post(card: Card): Promise<SendResult>;
  /**
   * Replaces all that a card shows, so it is safe to repeat. Streaming needs it. After a `post` that
   * was unclear, `ref` is the card's id, which the platform may not know.
   */
  update?(card: Card, ref: string): Promise<SendResult>;
}

export interface Press {
  /** The button's `value`. */
  value: string;
  /** As `Message.sender.id`. */
  senderId: string;
  /** As `Message.thread`. Leave it out only if the platform does not say where the press was. */
  thread?: string | undefined;
}

export interface PressResult {
  /** False if the card is closed or someone else's. Leave the card as it is then. */
  accepted: boolean;
  /** Short plain text for a toast. It is labelled if the press was accepted. */
  text: string;
}
