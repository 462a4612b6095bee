import { describeError } from "@homeward/base";
import { oneLine } from "../../channels/untrusted-text.ts";
import type { Daemons } from "../../delivery/daemons.ts";
import type { Card, CardState } from "./card.ts";
import type { CardStore, StoredCard } from "./card-store.ts";
import type { ChatStore } from "./chat-store.ts";
import type { Content, Part } from "./outbox-store.ts";
import type { OutgoingPart, SendResult } from "./part.ts";
import { render } from "./render.ts";
import type { Transport } from "./transport.ts";

const MAX_TITLE_LENGTH = 40;
const CONTINUED = "(Continued below.)";

type Shown = Pick<
  Part,
  "address" | "chat" | "label" | "body" | "kind" | "plain" | "markerId" | "position" | "content"
>;

/** `unsendable`: it can never go in this form, and nothing was written. */
type Presented = SendResult | { outcome: "unsendable"; reason: string };

/** Makes the one call of the platform's that shows a part. It never throws. */
export type Present = (part: Shown) => Promise<Presented>;

export function createPresenter(
  transport: Transport,
  stores: { cards: CardStore; chats: ChatStore },
  daemons: Pick<Daemons, "readAttachment">,
): Present {
  function textOf(part: Shown, form: "markup" | "plain"): string {
    const mentions = part.position === 0 ? part.address : undefined;
    return render(transport.dialect, { ...part, mentions }, form);
  }

  function outgoing(part: Shown): OutgoingPart {
    const { address, plain } = part;
    return {
      ...{ id: part.markerId, address, plain, index: part.position, title: titleOf(part.body) },
      latestAddress: stores.chats.newest(part.chat)?.address ?? address,
      text: textOf(part, plain ? "plain" : "markup"),
    };
  }

  function cardOf(part: Shown, { id, choices }: StoredCard, version: CardState): Card {
    const offered = isOpen(version) && transport.cards?.hasButtons ? choices : [];
    return {
      ...{ ...outgoing(part), ...version, id, plainText: textOf(part, "plain") },
      buttons: offered.map((choice) => ({ ...choice, value: `${id}:${choice.action}` })),
    };
  }

  async function showCard(part: Shown, stored: StoredCard, version: CardState): Promise<Presented> {
    const { cards } = transport;
    const { id, ref } = stored;
    const card = cardOf(part, stored, version);
    if (ref !== undefined && cards?.update) return cards.update(card, ref);
    if (!isOpen(version) || !cards) {
      // The card may not exist, so a reply is not trusted to it, and follows as a message.
      const last = part.kind === "markdown" ? { ...part, body: CONTINUED } : part;
      if (stored.mayBeShown) await endUnseen(cardOf(last, stored, version)).catch(() => {});
      return { outcome: "unsendable", reason: "It has no card to replace." };
    }
    stores.cards.setMayBeShown(id, true);
    const result = await cards.post(card);
    if (result.outcome === "sent") stores.cards.setRef(id, result.ref ?? id);
    else if (result.outcome !== "unclear" && !stored.mayBeShown)
      stores.cards.setMayBeShown(id, false);
    return result;
  }

  /** One try to end a card whose post got no answer. A platform that drops repeats names it again. */
  async function endUnseen(card: Card): Promise<void> {
    const { cards, dedupesForMs } = transport;
    if (!cards?.update) return;
    const repeat = dedupesForMs ? await cards.post(card) : undefined;
    await cards.update(card, (repeat?.outcome === "sent" && repeat.ref) || card.id);
  }

  async function sendFile(part: Shown, file: Content & { form: "file" }): Promise<Presented> {
    const { media } = transport;
    if (!media?.send) return { outcome: "unsendable", reason: "This channel sends no files." };
    const read = await daemons.readAttachment(file.session, file.path);
    if (read.outcome !== "ok") {
      const passes = read.outcome === "unavailable" && read.code !== "file_not_shareable";
      return { outcome: passes ? "deferred" : "unsendable", reason: read.message };
    }
    const { id, address, latestAddress } = outgoing(part);
    return media.send({ id, address, latestAddress, kind: file.kind, ...read.value });
  }

  async function present(part: Shown): Promise<Presented> {
    const { content } = part;
    if (content === undefined) return transport.send(outgoing(part));
    if (content.form === "file") return sendFile(part, content);
    const { form: _form, cardId, ...version } = content;
    const stored = stores.cards.get(cardId);
    if (stored === undefined) return { outcome: "unsendable", reason: "Its card is forgotten." };
    return showCard(part, stored, version);
  }

  return (part) =>
    present(part).catch((error) => ({ outcome: "unclear", reason: describeError(error) }));
}

function isOpen({ state }: CardState): boolean {
  return state === "running" || state === "waiting";
}

function titleOf(body: string): string {
  const line = body.split("\n").find((each) => /[\p{L}\p{N}]/u.test(each) && !/^\s*```/.test(each));
  const words = (line ?? "").replace(/^[\s#>*+-]+/, "").replace(/\*\*|`/g, "");
  return oneLine(words, MAX_TITLE_LENGTH) || "Reply";
}
