import { createHash } from "node:crypto";
import type { DeliveryResult } from "@homeward/sdk";
import type { Follower } from "../../bindings/follower.ts";
import { postNotice } from "../../core/notices.ts";
import { isDue } from "../../core/patience.ts";
import type { GitHubChannelParts } from "../channel-parts.ts";
import type { Delivery } from "../inbox/delivery-store.ts";
import type { InboxEvent } from "../inbox/event.ts";
import { conclude, setBack } from "./outcomes.ts";
import { afterWake, type WakeEffect } from "./wake-count.ts";

interface Prompt {
  events: InboxEvent[];
  text: string;
  effect: WakeEffect;
}

export type SendOutcome = DeliveryResult["outcome"] | "unclear";

type Refusal = Exclude<DeliveryResult, { outcome: "delivered" }>;

/** The same events give the same key, even from a database that was made anew. */
export function keyOf(events: readonly InboxEvent[]): string {
  const parts = events.map(({ key, generation, voidedKeys }) => [key, generation, voidedKeys]);
  return `github:${createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 40)}`;
}

/** True if nothing may be sent to the session now. The events then say why they wait. */
export function holdBack(parts: GitHubChannelParts, to: Follower, events: InboxEvent[]): boolean {
  const nowMs = parts.context.clock.now();
  if (events.some((event) => event.reason === "send_failed" && !isDue(event.patience, nowMs))) {
    return true;
  }
  if (parts.daemonWaits.forPrompts(to)) {
    const wasFull = events.some(({ reason }) => reason === "queue_full");
    const reason = wasFull ? "queue_full" : "session_unavailable";
    setBack(parts, events, "backpressure", { reason, sessionId: to.sessionId });
    return true;
  }
  return holdForHourlyLimit(parts, events);
}

export function holdForHourlyLimit(parts: GitHubChannelParts, events: InboxEvent[]): boolean {
  const isReached = parts.inbox.deliveries.countInLastHour() >= parts.config.maxWakesPerHour;
  if (isReached) conclude(parts, events, { reason: "hourly_limit" });
  return isReached;
}

/** Stores the target, the text and the key, and only then sends. */
export async function send(
  parts: GitHubChannelParts,
  subjectId: number,
  to: Follower,
  { events, text, effect }: Prompt,
): Promise<SendOutcome> {
  const { inbox } = parts;
  const { daemon, sessionId, cwd } = to;
  const delivery = inbox.deliveries.open(
    {
      subjectId,
      key: keyOf(events),
      daemonUrl: daemon.baseUrl,
      sessionId,
      cwd: cwd ?? null,
      text,
      effect,
    },
    events,
  );
  const result = await daemon.deliverPrompt(sessionId, text, delivery.key, { cwd });
  if (result.outcome === "delivered") {
    recordAdmission(parts, delivery, result.promptId);
    return "delivered";
  }
  parts.daemonWaits.notePromptFailure(to, result);
  if (result.mayHaveLanded) {
    keepUnclear(parts, delivery, "backpressure", result.message);
    return "unclear";
  }
  recordRefusal(parts, delivery, result);
  return result.outcome;
}

export function recordAdmission(
  parts: GitHubChannelParts,
  delivery: Delivery,
  promptId: string,
): void {
  const { inbox, config, context } = parts;
  const subject = inbox.subjects.get(delivery.subjectId);
  const { url, repository, number } = subject.details;
  const count = afterWake(subject, delivery.effect, config.maxAutoWakes);
  inbox.transaction(() => {
    inbox.deliveries.admit(delivery.id, promptId);
    conclude(parts, inbox.events.ofDelivery(delivery.id), { reason: "admitted" });
    inbox.subjects.saveWakeCount(subject.id, count);
    if (count.paused === null || subject.paused !== null) return;
    const pr = `${repository}#${number}`;
    const text = `${pr} is paused after ${count.autoWakes} automatic wakes in a row. To go on, run: homeward resume ${pr}`;
    postNotice(
      context.database,
      { prUrl: url, sessionId: delivery.sessionId, text },
      context.clock.now(),
    );
    context.log.warn({ url }, "A pull request is paused. To go on, run: homeward resume PR");
  });
  context.log.info({ url, sessionId: delivery.sessionId, promptId }, "Delivered a prompt");
}

/** The delivery stays with its session, to be settled later, for as long as patience lasts. */
export function keepUnclear(
  parts: GitHubChannelParts,
  delivery: Delivery,
  kind: "backpressure" | "failure",
  detail: string,
): void {
  const { inbox } = parts;
  const outcome = { reason: "send_unclear", detail, sessionId: delivery.sessionId } as const;
  inbox.transaction(() => {
    if (!setBack(parts, inbox.events.ofDelivery(delivery.id), kind, outcome)) {
      giveUp(parts, delivery, detail);
    }
  });
}

/** It may have landed and nobody can say, so sending it elsewhere could deliver it twice. */
export function giveUp(parts: GitHubChannelParts, delivery: Delivery, detail: string): void {
  const { inbox } = parts;
  inbox.transaction(() => {
    const outcome = { reason: "unsettled", detail, sessionId: delivery.sessionId } as const;
    conclude(parts, inbox.events.ofDelivery(delivery.id), outcome);
    inbox.deliveries.end(delivery.id);
  });
}

/** The key can never land now. The events are routed again, and will get another. */
export function recordVoid({ inbox }: GitHubChannelParts, delivery: Delivery): void {
  inbox.transaction(() => {
    for (const event of inbox.events.ofDelivery(delivery.id)) {
      inbox.events.update(event, {
        reason: "session_unavailable",
        voidedKeys: event.voidedKeys + 1,
      });
    }
    inbox.deliveries.discard(delivery.id);
  });
}

function recordRefusal(parts: GitHubChannelParts, delivery: Delivery, refusal: Refusal): void {
  const { inbox } = parts;
  if (refusal.code === "idempotency_key_voided") {
    recordVoid(parts, delivery);
    return;
  }
  const events = inbox.events.ofDelivery(delivery.id);
  const told = { detail: refusal.message, sessionId: delivery.sessionId };
  inbox.transaction(() => {
    inbox.deliveries.discard(delivery.id);
    switch (refusal.outcome) {
      case "gone":
        return;
      case "queue-full":
        return setBack(parts, events, "backpressure", { ...told, reason: "queue_full" });
      case "unavailable":
        return setBack(parts, events, "backpressure", { ...told, reason: "session_unavailable" });
      case "failed":
        return setBack(parts, events, "failure", { ...told, reason: "send_failed" });
    }
  });
}
