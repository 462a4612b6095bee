import { describeError, SECOND_MS } from "@homeward/base";
import type { ChannelContext } from "../../channels/channel.ts";
import { oneLine } from "../../channels/untrusted-text.ts";
import { judgeSetback, type Setback } from "../../delivery/retry.ts";
import type { OutboxStore, Part } from "./outbox-store.ts";
import { render } from "./render.ts";
import type { FindResult, SendResult, Transport } from "./transport.ts";

/** A request whose answer we lost may still be on its way, so absence counts only after this. */
const LATE_ARRIVAL_MS = 10 * SECOND_MS;

/** Takes a part one step: sends it, or, if it may have been sent already, looks for it. */
export function createPartSender(
  { clock, log }: ChannelContext,
  transport: Transport,
  store: OutboxStore,
): (part: Part) => Promise<void> {
  async function send(waiting: Part): Promise<void> {
    const part: Part = { ...waiting, state: "sending", limited: false, changedAtMs: clock.now() };
    const text = render(transport.dialect, part, part.plain ? "plain" : "markup");
    store.save(part);
    const result = await attempt(part, text);
    const unsent: Part = { ...part, state: "pending" };
    switch (result.outcome) {
      case "sent":
        return markSent(part, result.url);
      case "held":
      case "deferred":
        return retry(unsent, { ...result, kind: "backpressure" });
      case "refused":
        return retry(unsent, { ...result, kind: "failure" });
      case "bad-markup":
        if (part.plain) return retry(unsent, { ...result, kind: "failure" });
        return store.save({ ...unsent, plain: true, reason: result.reason });
      case "unclear":
        return lookFor({ ...part, reason: result.reason });
    }
  }

  async function attempt(
    { address, plain, markerId, body }: Part,
    text: string,
  ): Promise<SendResult> {
    try {
      const place = { id: markerId, index: Number(markerId.split(".").at(-1)) - 1 };
      const title = oneLine(body, 40);
      return await transport.send({
        ...place,
        address,
        latestAddress: address,
        text,
        plain,
        title,
      });
    } catch (error) {
      return { outcome: "unclear", reason: describeError(error) };
    }
  }

  async function lookFor(part: Part): Promise<void> {
    const cause = part.reason ?? "Homeward stopped while it was being sent.";
    const unclear = `The reply may have been posted, so it is not sent again: ${cause}`;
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
    log.warn({ address: part.address, reason }, "A reply could not be posted");
  }

  return (part) => (part.state === "pending" ? send(part) : lookFor(part));
}
