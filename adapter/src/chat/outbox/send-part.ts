import { DAY_MS, describeError, SECOND_MS } from "@homeward/base";
import type { ChannelContext } from "../../channels/channel.ts";
import { oneLine } from "../../channels/untrusted-text.ts";
import { judgeSetback, type Setback } from "../../delivery/retry.ts";
import type { ChatStore } from "./chat-store.ts";
import { CARD_KEY, type OutboxStore, type Part } from "./outbox-store.ts";
import type { Present } from "./present.ts";
import { split } from "./split.ts";
import type { FindResult, Transport } from "./transport.ts";

/** A request whose answer we lost may still be on its way, so absence counts only after this. */
const LATE_ARRIVAL_MS = 10 * SECOND_MS;
const MAX_HELD_MS = 30 * DAY_MS;
const MAX_REASON_LENGTH = 200;
const MAY_BE_POSTED = "The reply may have been posted, so it is not sent again";

/** Takes a part one step: sends it, or, if it may have been sent already, settles that. */
export function createPartSender(
  { clock, log }: ChannelContext,
  transport: Transport,
  { parts: store, chats }: { parts: OutboxStore; chats: ChatStore },
  present: Present,
): (part: Part) => Promise<void> {
  async function send(waiting: Part): Promise<void> {
    if (waiting.unclearAtMs !== undefined && !mayRepeat(waiting, waiting.unclearAtMs)) {
      return abandon(waiting, `${MAY_BE_POSTED}: ${waiting.reason}`);
    }
    const part: Part = { ...waiting, state: "sending", limited: false, changedAtMs: clock.now() };
    const newest = chats.newest(part.chat)?.messageId;
    store.save(part);
    const result = await present(part);
    const unsent: Part = { ...part, state: "pending", heldAtMs: undefined };
    switch (result.outcome) {
      case "sent":
        return markSent(part, result.url);
      case "deferred":
        return retry(unsent, { ...result, kind: "backpressure" });
      case "held":
        // The message that would end the hold came while the request was on its way.
        if (chats.newest(part.chat)?.messageId !== newest) return store.save(unsent);
        return hold(
          { ...unsent, heldAtMs: part.heldAtMs, reason: result.reason },
          result.retryAfterMs,
        );
      case "bad-markup":
        if (part.plain || part.content?.form === "file") return refuse(unsent, result);
        return store.save({ ...unsent, plain: true, reason: result.reason });
      case "refused":
        return refuse(unsent, result);
      case "unsendable":
        // With no card to replace, no earlier try can have shown it.
        if (isReplacement(part)) unsent.unclearAtMs = undefined;
        return fallBack(unsent, result.reason);
      case "unclear":
        return settle({ ...part, reason: result.reason });
    }
  }

  /** The last version of a card only ever replaces another. */
  function isReplacement({ content }: Part): boolean {
    return content?.form === "card" && content.state !== "waiting";
  }

  function mayRepeat(part: Part, firstAtMs: number): boolean {
    const ageMs = Math.abs(clock.now() - firstAtMs);
    return isReplacement(part) || ageMs < (transport.dedupesForMs ?? 0);
  }

  async function settle(part: Part): Promise<void> {
    const reason = part.reason ?? "Homeward stopped while it was being sent.";
    const { unclearAtMs = part.changedAtMs } = part;
    if (!mayRepeat(part, unclearAtMs)) return lookFor(part, reason);
    const kind = isReplacement(part) ? "failure" : "backpressure";
    retry({ ...part, state: "pending", unclearAtMs }, { kind, reason });
  }

  async function lookFor(part: Part, cause: string): Promise<void> {
    const unclear = `${MAY_BE_POSTED}: ${cause}`;
    const marker = transport.dialect.marker?.(part.markerId);
    if (marker === undefined || transport.findSent === undefined) return abandon(part, unclear);
    const result = await transport
      .findSent({ address: part.address, marker, sentAtMs: part.changedAtMs })
      .catch((error): FindResult => ({ outcome: "unknown", reason: describeError(error) }));
    switch (result.outcome) {
      case "found":
        return markSent(part, result.url);
      case "unknown":
        return retry(part, { ...result, kind: "backpressure" });
      case "absent": {
        const retryAfterMs = part.changedAtMs + LATE_ARRIVAL_MS - clock.now();
        if (retryAfterMs <= 0 || retryAfterMs > LATE_ARRIVAL_MS) return abandon(part, unclear);
        return retry(part, { kind: "backpressure", reason: cause, retryAfterMs }, false);
      }
    }
  }

  /** A hold spends no attempts. A try by the clock comes ever more rarely. */
  function hold(part: Part, retryAfterMs = MAX_HELD_MS): void {
    const nowMs = clock.now();
    const { heldAtMs = nowMs } = part;
    if (nowMs - heldAtMs >= MAX_HELD_MS) {
      abandon(part, `Nobody wrote in the chat for 30 days: ${part.reason}`);
      return;
    }
    const notBeforeMs = nowMs + Math.max(retryAfterMs, SECOND_MS, (nowMs - heldAtMs) / 2);
    const retry = { attempts: 0, waitedMs: 0, triedAtMs: nowMs, notBeforeMs };
    store.save({ ...part, heldAtMs, retry });
  }

  function refuse(part: Part, refusal: { reason: string; retryAfterMs?: number }): void {
    if (part.content && part.unclearAtMs === undefined) fallBack(part, refusal.reason);
    else retry(part, { ...refusal, kind: "failure" });
  }

  /** A card's words go as a message, and a file gives way to the reason why it cannot be sent. */
  function fallBack(part: Part, reason: string): void {
    const { content } = part;
    const asText = { ...part, content: undefined, plain: false, retry: undefined, reason };
    if (part.unclearAtMs !== undefined) {
      abandon(part, `${MAY_BE_POSTED}: ${reason}`);
    } else if (content?.form === "file") {
      const body = `${part.body} was not sent. ${oneLine(reason, MAX_REASON_LENGTH)}`;
      store.save({ ...asText, body: split(transport.dialect, { ...part, body })?.[0] ?? "" });
    } else if (content?.state === "silent" || part.replyKey.startsWith(CARD_KEY)) {
      markSent(part, undefined);
    } else {
      store.save(asText);
    }
  }

  function markSent(part: Part, url: string | undefined): void {
    store.save({ ...part, state: "sent", url, reason: undefined, changedAtMs: clock.now() });
  }

  function retry(part: Part, setback: Setback, limited = setback.retryAfterMs !== undefined): void {
    const verdict = judgeSetback(part.retry, setback, clock.now());
    if (verdict.next === "give-up") abandon(part, verdict.reason);
    else store.save({ ...part, limited, retry: verdict.retry, reason: setback.reason });
  }

  /** The later parts end with it, because a reply with a hole in it misleads. */
  function abandon(part: Part, reason: string): void {
    store.abandon(part.replyKey, reason, clock.now());
    log.warn({ address: part.chat, reason }, "A reply could not be posted");
  }

  return (part) => (part.state === "pending" ? send(part) : settle(part));
}
