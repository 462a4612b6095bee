import type { ChannelContext } from "../../channels/channel.ts";
import { isDue } from "../../delivery/retry.ts";
import { createOutboxStore, type Part } from "./outbox-store.ts";
import { isSilent, type TextKind } from "./render.ts";
import { createPartSender } from "./send-part.ts";
import { split } from "./split.ts";
import type { Transport } from "./transport.ts";

export interface Reply {
  /** A reply whose key is known is not queued again. */
  key: string;
  address: string;
  text: string;
  kind: TextKind;
  label: string | undefined;
}

export type ReplyProgress =
  | { state: "waiting"; reason: string }
  /** `url` is that of the reply's first part. */
  | { state: "published"; url?: string }
  /** The reply was blank, or the dialect's sentinel. */
  | { state: "silent" }
  | { state: "dead"; reason: string };

export interface Outbox {
  /** Stores the reply's parts, in the caller's transaction if one is open. */
  queue(reply: Reply): void;
  /** Sends the next part that is due, keeping each address's order. False if there was none. */
  sendNext(): Promise<boolean>;
  progress(replyKey: string): ReplyProgress;
  forgetEndedBefore(timeMs: number): void;
}

export function createOutbox(
  context: ChannelContext,
  channel: string,
  transport: Transport,
): Outbox {
  const { database, clock, newId } = context;
  const store = createOutboxStore(database, channel);
  const sendPart = createPartSender(context, transport, store);

  function queue({ key, address, text, kind, label }: Reply): void {
    if (isSilent(transport.dialect, text) || store.partsOf(key).length > 0) return;
    const base = { replyKey: key, address, kind, label, changedAtMs: clock.now() };
    const replyId = newId();
    const body = text.toWellFormed().replaceAll("\0", "\ufffd");
    // No part's number is longer than the text's length, so this marker is the longest.
    const bodies = split(transport.dialect, {
      ...base,
      body,
      markerId: `${replyId}.${body.length}`,
    });
    if (bodies === undefined) {
      const reason = "The channel's message limit leaves no room for text beside the label.";
      store.add({ ...base, body, markerId: replyId, state: "dead", reason });
      context.log.warn({ channel, address, reason }, "A reply could not be posted");
      return;
    }
    for (const [index, body] of bodies.entries()) {
      const markerId = `${replyId}.${index + 1}`;
      store.add({ ...base, body, markerId, state: "pending", reason: undefined });
    }
  }

  return {
    queue: (reply) => database.transaction(() => queue(reply)),
    async sendNext(): Promise<boolean> {
      const heads = store.heads();
      const due = heads.find((part) => isDue(part.retry, clock.now()));
      const isLimited = heads.some((part) => part.limited && !isDue(part.retry, clock.now()));
      if (due === undefined || isLimited) return false;
      await sendPart(due);
      return true;
    },
    progress: (replyKey) => progressOf(store.partsOf(replyKey)),
    forgetEndedBefore: store.forgetEndedBefore,
  };
}

function progressOf(parts: Part[]): ReplyProgress {
  if (parts.length === 0) return { state: "silent" };
  const unsent = parts.find((part) => part.state !== "sent");
  if (unsent === undefined) return { state: "published", url: parts[0]?.url };
  const reason = unsent.reason ?? "Its reply is being posted.";
  return unsent.state === "dead" ? { state: "dead", reason } : { state: "waiting", reason };
}
