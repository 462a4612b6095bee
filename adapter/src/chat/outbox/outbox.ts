import type { ChannelContext } from "../../channels/channel.ts";
import type { Daemons, SessionAddress } from "../../delivery/daemons.ts";
import { isDue } from "../../delivery/retry.ts";
import type { CardState } from "./card.ts";
import {
  type CardBinding,
  type CardStore,
  createCardStore,
  type StoredCard,
} from "./card-store.ts";
import { createChatStore } from "./chat-store.ts";
import { createLiveCards } from "./live-cards.ts";
import { CARD_KEY, createOutboxStore, type Part } from "./outbox-store.ts";
import { type Plan, planPieces } from "./plan.ts";
import { createPresenter } from "./present.ts";
import { isSilent, type TextKind } from "./render.ts";
import { createPartSender } from "./send-part.ts";
import { split } from "./split.ts";
import type { Transport } from "./transport.ts";

const STOP = { action: "stop", label: "Stop" } as const;
const MORE = "\n\n…";

export interface Reply {
  /** A reply whose key is known is not queued again. */
  key: string;
  address: string;
  text: string;
  kind: TextKind;
  label: string | undefined;
  /** How the turn ended, for the card that it was streamed into. Default: completed. */
  ending?: "failed" | "cancelled" | undefined;
  /** The session whose files its markers may name. Never set for a turn that was relayed. */
  filesOf?: SessionAddress | undefined;
  /** A permission request, which gets buttons where there are any. */
  asks?: (CardBinding & Pick<StoredCard, "choices" | "subject">) | undefined;
}

export type ReplyProgress =
  | { state: "waiting"; reason: string }
  /** `url` is that of the reply's first part. */
  | { state: "published"; url?: string }
  /** The reply was blank, or the dialect's sentinel. */
  | { state: "silent" }
  | { state: "dead"; reason: string };

export interface Outbox {
  cards: Pick<CardStore, "get" | "open">;
  /** Stores the reply's parts, in the caller's transaction if one is open. */
  queue(reply: Reply): void;
  /** Shows a reply as far as it is written, in a card that `queue` under the same key will end. */
  stream(reply: Reply, binding: CardBinding): void;
  /** Queues an open card's last version. */
  closeCard(card: StoredCard, last: CardState, text: string): void;
  /** Notes a chat's newest message, which ends its hold. */
  hear(message: { id: string; address: string }): void;
  /** Ends the hold of the chat that an address is in. */
  release(address: string): void;
  /** Sends the next part that is due, keeping each chat's order. False if there was none. */
  sendNext(): Promise<boolean>;
  isSilent(text: string): boolean;
  progress(replyKey: string): ReplyProgress;
  forgetEndedBefore(timeMs: number): void;
}

export function createOutbox(
  context: ChannelContext,
  channel: string,
  transport: Transport,
  daemons: Pick<Daemons, "readAttachment">,
): Outbox {
  const { database, clock, newId } = context;
  const store = createOutboxStore(database, channel);
  const cards = createCardStore(database, channel);
  const chats = createChatStore(database, channel);
  const chatOf = (address: string): string => transport.chatOf?.(address) ?? address;
  const present = createPresenter(transport, { cards, chats }, daemons);
  const sendPart = createPartSender(context, transport, { parts: store, chats }, present);
  const everyMs = transport.cards?.streamEveryMs ?? 0;
  const lives = createLiveCards({ clock, cards, chatOf }, present, everyMs);

  function addParts({ key, address, text, kind, label, filesOf }: Reply, card: Plan["card"]): void {
    const replyId = newId();
    const body = wellFormed(text);
    // No part's number is longer than the text's length, so this marker is the longest.
    const draft = { body, kind, label, markerId: `${replyId}.${body.length}`, mentions: address };
    const pieces = planPieces(transport, { draft, filesOf, card });
    const chat = chatOf(address);
    const base = { replyKey: key, address, chat, label, changedAtMs: clock.now() };
    if (pieces === undefined) {
      const reason = "The channel's message limit leaves no room for text beside the label.";
      const whole = { body, kind, content: undefined, position: 0 };
      store.add({ ...base, ...whole, markerId: replyId, state: "dead", reason });
      context.log.warn({ channel, address: chat, reason }, "A reply could not be posted");
      return;
    }
    for (const [position, piece] of pieces.entries()) {
      const markerId = `${replyId}.${position + 1}`;
      store.add({ ...base, ...piece, position, markerId, state: "pending", reason: undefined });
    }
  }

  function addCard(
    { key, address, label }: Reply,
    rest: CardBinding & Pick<StoredCard, "choices">,
  ): StoredCard {
    const card = { ...rest, id: newId(), replyKey: key, address, label, isOpen: true };
    cards.add(card);
    return card;
  }

  /** Opens the reply's permission card, or closes the card that it was streamed into. */
  function cardFor(reply: Reply): Plan["card"] {
    if (reply.asks && transport.cards?.hasButtons) {
      return { cardId: addCard(reply, reply.asks).id, kind: "permission", state: "waiting" };
    }
    const streamed = cards.open().find(({ replyKey }) => replyKey === reply.key);
    if (streamed === undefined) return undefined;
    cards.close(streamed.id, clock.now());
    return { cardId: streamed.id, kind: "reply", state: reply.ending ?? "completed" };
  }

  function queue(reply: Reply): void {
    if (store.partsOf(reply.key).length === 0) addParts(reply, cardFor(reply));
  }

  function stream(reply: Reply, binding: CardBinding): void {
    if (store.partsOf(reply.key).length > 0) return;
    const known = cards.open().find(({ replyKey }) => replyKey === reply.key);
    // An earlier process may have posted it, and a second card would say everything twice.
    if (known && known.ref === undefined && !lives.has(known.id)) return;
    const card = known ?? addCard(reply, { ...binding, choices: [STOP] });
    const { dialect } = transport;
    const limit = { ...dialect.limit, size: dialect.limit.size - Buffer.byteLength(MORE) };
    const draft = { ...reply, body: wellFormed(reply.text), markerId: card.id };
    const [first, more] = split({ ...dialect, limit }, { ...draft, mentions: reply.address }) ?? [];
    if (first !== undefined) lives.offer(card, more ? `${first.trimEnd()}${MORE}` : first);
  }

  function closeCard(card: StoredCard, last: CardState, text: string): void {
    const { id, address, label } = card;
    cards.close(id, clock.now());
    if (transport.cards?.update === undefined) return;
    addParts({ key: CARD_KEY + id, address, label, text, kind: "notice" }, { cardId: id, ...last });
  }

  return {
    ...{ cards, stream },
    queue: (reply) => database.transaction(() => queue(reply)),
    closeCard: (...closing) => database.transaction(() => closeCard(...closing)),
    hear({ id, address }): void {
      chats.save(chatOf(address), { messageId: id, address }, clock.now());
      store.release(chatOf(address));
    },
    release: (address) => store.release(chatOf(address)),
    async sendNext(): Promise<boolean> {
      const heads = store.heads();
      if (heads.some((part) => part.limited && !isDue(part.retry, clock.now()))) return false;
      const due = heads.find((part) => isDue(part.retry, clock.now()));
      if (due === undefined)
        return lives.showNext((chat) => heads.some((each) => each.chat === chat));
      await sendPart(due);
      return true;
    },
    isSilent: (text) => isSilent(transport.dialect, text),
    progress: (replyKey) => progressOf(store.partsOf(replyKey)),
    forgetEndedBefore(timeMs: number): void {
      store.forgetEndedBefore(timeMs);
      cards.forgetClosedBefore(timeMs);
      chats.forgetSilentSince(timeMs);
    },
  };
}

function wellFormed(text: string): string {
  return text.toWellFormed().replaceAll("\0", "\ufffd");
}

function progressOf(parts: Part[]): ReplyProgress {
  if (parts.length === 0) return { state: "silent" };
  const unsent = parts.find((part) => part.state !== "sent");
  if (unsent === undefined) return { state: "published", url: parts[0]?.url };
  const reason = unsent.reason ?? "Its reply is being posted.";
  return unsent.state === "dead" ? { state: "dead", reason } : { state: "waiting", reason };
}
