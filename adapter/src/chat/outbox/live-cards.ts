import type { Clock } from "@homeward/base";
import { isDue, type Wait } from "../../delivery/retry.ts";
import type { CardStore, StoredCard } from "./card-store.ts";
import type { Present } from "./present.ts";

interface Live {
  card: StoredCard;
  body: string;
  shownBody?: string | undefined;
  plain: boolean;
  wait?: Wait;
  hasFailed?: boolean;
}

/** Replies that are still being written. Their versions are not stored: only the newest matters. */
interface LiveCards {
  offer(card: StoredCard, body: string): void;
  has(cardId: string): boolean;
  /** Shows one that has news and is due, unless its chat is busy. False if there was none. */
  showNext(isBusy: (chat: string) => boolean): Promise<boolean>;
}

export function createLiveCards(
  { clock, cards, chatOf }: { clock: Clock; cards: CardStore; chatOf(address: string): string },
  present: Present,
  everyMs: number,
): LiveCards {
  const lives = new Map<string, Live>();

  async function show(live: Live): Promise<void> {
    const { card, body, plain } = live;
    const { id, address, label } = card;
    const result = await present({
      ...{ address, label, body, plain, markerId: id, position: 0, kind: "markdown" },
      chat: chatOf(address),
      content: { form: "card", cardId: id, kind: "reply", state: "running" },
    });
    const askedMs = ("retryAfterMs" in result && result.retryAfterMs) || 0;
    live.wait = { triedAtMs: clock.now(), notBeforeMs: clock.now() + Math.max(everyMs, askedMs) };
    if (result.outcome === "sent") live.shownBody = body;
    else if (result.outcome === "bad-markup" && !plain) live.plain = true;
    // An unclear post must not be made again, and a refusal would only be repeated.
    else if (result.outcome === "unclear") live.hasFailed = cards.get(id)?.ref === undefined;
    else live.hasFailed = result.outcome !== "deferred";
  }

  return {
    offer(card: StoredCard, body: string): void {
      const live = lives.get(card.id);
      if (live) live.body = body;
      else lives.set(card.id, { card, body, plain: false });
    },
    has: (cardId) => lives.has(cardId),
    async showNext(isBusy): Promise<boolean> {
      for (const id of lives.keys()) if (!cards.get(id)?.isOpen) lives.delete(id);
      const due = lives
        .values()
        .filter((live) => !live.hasFailed && live.body !== live.shownBody)
        .find((live) => isDue(live.wait, clock.now()) && !isBusy(chatOf(live.card.address)));
      if (due) await show(due);
      return due !== undefined;
    },
  };
}
