import { hash } from "node:crypto";
import type { Schemas } from "@homeward/sdk";
import type { ChannelContext } from "../../channels/channel.ts";
import { postNotice } from "../../channels/notices.ts";
import type { Daemons, SessionAddress } from "../../delivery/daemons.ts";
import type { Sent, TurnEnd } from "../../delivery/engine.ts";
import { readTurn, send, setbackOf, settle } from "../../delivery/engine.ts";
import type { Follower } from "../../delivery/follower.ts";
import { isDue } from "../../delivery/retry.ts";
import type { PullConfig } from "../config.ts";
import type { Delivery, RunningDelivery, WakeEffect } from "../inbox/delivery-store.ts";
import type { InboxEvent } from "../inbox/event.ts";
import { WAITS_FOR_AGENT } from "../inbox/event.ts";
import type { Inbox } from "../inbox/inbox.ts";
import type { Outcome } from "../inbox/outcomes.ts";
import { outcomeOfHold } from "../inbox/outcomes.ts";
import { everyComment } from "../kinds/comment.ts";
import { isTransition } from "../kinds/kinds.ts";
import { coveredKeysOf } from "./already-told.ts";
import { type Draft, layOut } from "./layout.ts";
import { describeTurn, newsOfFix } from "./turn-outcome.ts";
import { afterWake, beforeWake } from "./wake-count.ts";

/** So that a pull request can have a short exchange under however low a limit. */
const LEAST_SHARE = 3;
/** The contract's limit. */
const MAX_COVERED_KEYS = 100;

interface Ending extends Outcome {
  cameOf?: Schemas["EventOutcome"];
}

interface Prompt {
  subjectId: number;
  events: InboxEvent[];
  texts: [first: string, ...further: string[]];
  effect: WakeEffect;
}

/** Takes prompts through the delivery engine, and records on their events what came of each step. */
export interface Sender {
  /** The same events give the same key. */
  keyOf(events: readonly InboxEvent[]): string;
  /** True if nothing may be sent now, to the session or else in public. The events then say why. */
  holdBack(events: InboxEvent[], to: Follower | undefined): boolean;
  /** It may take a while, so it comes before the last `holdBack`. */
  layOut(to: Follower, draft: Draft): Promise<Prompt["texts"]>;
  /** Stores the target, the text and the key, and only then sends. */
  send(to: Follower, prompt: Prompt): Promise<Sent>;
  settle(delivery: Delivery): Promise<Sent>;
  follow(delivery: RunningDelivery): Promise<void>;
  /** The model never dealt with it, so it was no wake, and its events wait to go as a new generation. */
  takeBack(delivery: Pick<Delivery, "id" | "subjectId" | "effect">, outcome: Outcome): void;
}

export function createSender(
  { database, clock, log }: ChannelContext,
  config: Pick<PullConfig, "type" | "maxWakesPerHour" | "maxAutoWakes">,
  inbox: Inbox,
  daemons: Daemons,
): Sender {
  function keyOf(events: readonly InboxEvent[]): string {
    return keyFrom(
      events.map(({ key, generation, voidedKeys, content }) => [
        ...[key, generation, voidedKeys],
        // A new database stores an edited comment under the id that its first version was sent with.
        ...(isTransition(content)
          ? []
          : everyComment(content).flatMap(({ edit }) => edit?.atMs ?? [])),
      ]),
    );
  }

  function keyFrom(source: unknown): string {
    return `${config.type}:${hash("sha256", JSON.stringify(source)).slice(0, 40)}`;
  }

  /** A lone daemon is the same after a restart, whatever port it has now. */
  function sessionOf({ daemonUrl, sessionId, cwd }: Delivery | RunningDelivery): SessionAddress {
    const daemon = daemons.urls.length === 1 ? daemons.urls[0] : daemonUrl;
    return { daemon, sessionId, cwd: cwd ?? undefined };
  }

  function holdBack(events: InboxEvent[], to: Follower | undefined): boolean {
    // No snapshot shows the hold of a public session, so there the time of the retry stands for it.
    const isResting = ({ reason, retry }: InboxEvent): boolean =>
      (to ? reason === "send_failed" : WAITS_FOR_AGENT.includes(reason)) &&
      !isDue(retry, clock.now());
    const due = events.filter((event) => !isResting(event));
    if (due.length < events.length) {
      inbox.conclude(due, { reason: "earlier_event" });
      return true;
    }
    if (to?.hold && !events.some(({ reason }) => reason === "replayed")) {
      inbox.conclude(events, outcomeOfHold(to.hold));
      return true;
    }
    const wasFull = events.some(
      ({ reason }) => reason === "queue_full" || reason === "waits_for_person",
    );
    if (wasFull && to?.waitsForPerson) {
      // A person can take days, so this is no setback, which would end in a dead letter.
      inbox.conclude(events, { reason: "waits_for_person" });
      return true;
    }
    if (to && daemons.isWaiting(to)) {
      const reason = wasFull ? "queue_full" : "session_unavailable";
      inbox.setBack(events, "backpressure", { reason });
      return true;
    }
    const sent = inbox.deliveries.countInLastHour(to && events[0]?.subjectId);
    if (hasWakeLeft(sent, config.maxWakesPerHour)) return false;
    inbox.conclude(events, { reason: "hourly_limit" });
    return true;
  }

  /** Only the last part covers the events, since only then has the session been told of them. */
  function sendPart(delivery: Delivery, session: SessionAddress): Promise<Sent> {
    const { details } = inbox.subjects.get(delivery.subjectId);
    const events = delivery.further.length > 0 ? [] : inbox.events.ofDelivery(delivery.id);
    const coveredKeys = events
      .flatMap((event) => coveredKeysOf(details, event))
      .slice(0, MAX_COVERED_KEYS);
    return send(daemons, { ...delivery, session, coveredKeys });
  }

  /**
   * Sends the parts that are left of a prompt in several. Once one has landed, the delivery stays
   * pending until the last has, or else the first would be sent again.
   */
  async function finish(delivery: Delivery, session: SessionAddress, sent: Sent): Promise<Sent> {
    const [text, ...further] = delivery.further;
    if (sent.outcome === "admitted" && text !== undefined) {
      return sendAnew({ ...delivery, text, further, isBegun: true }, session);
    }
    const mustStay = delivery.isBegun && sent.outcome === "refused";
    return record(delivery, mustStay ? { ...sent, outcome: "unclear" } : sent);
  }

  async function sendAnew(delivery: Delivery, session: SessionAddress): Promise<Sent> {
    const next = { ...delivery, key: keyFrom(delivery.key) };
    inbox.deliveries.goOn(next);
    return finish(next, session, await sendPart(next, session));
  }

  function record(delivery: Delivery, sent: Sent): Sent {
    const { id } = delivery;
    const told = { detail: "failure" in sent ? sent.failure.message : undefined };
    const events = inbox.events.ofDelivery(id);

    function giveUp(): void {
      inbox.conclude(inbox.events.ofDelivery(id), { ...told, reason: "unsettled" });
      inbox.deliveries.end(id);
    }

    inbox.transaction(() => {
      switch (sent.outcome) {
        case "admitted":
          inbox.deliveries.admit(id, sent.promptId);
          inbox.conclude(events, { reason: "admitted" });
          return countWake(delivery, sent.promptId);
        case "voided":
          for (const event of events) {
            const voidedKeys = event.voidedKeys + 1;
            inbox.events.update(event, { reason: "session_unavailable", voidedKeys });
          }
          return inbox.deliveries.discard(id);
        case "gone":
          return inbox.deliveries.discard(id);
        case "refused": {
          inbox.deliveries.discard(id);
          if (sent.failure.hold) return inbox.conclude(events, outcomeOfHold(sent.failure.hold));
          const reason = REFUSALS[sent.failure.outcome];
          return inbox.setBack(events, setbackOf(sent.failure).kind, { ...told, reason });
        }
        case "unclear": {
          const outcome = { ...told, reason: "send_unclear" } as const;
          return inbox.setBack(events, setbackOf(sent.failure).kind, outcome) || giveUp();
        }
        case "lost":
          return giveUp();
      }
    });
    return sent;
  }

  function countWake({ subjectId, effect, sessionId }: Delivery, promptId: string): void {
    const subject = inbox.subjects.get(subjectId);
    const { url } = subject.details;
    const count = afterWake(subject, effect, config.maxAutoWakes);
    inbox.subjects.saveWakeCount(subjectId, count);
    log.info({ url, sessionId, promptId }, "Delivered a prompt");
    if (count.paused === null || subject.paused !== null) return;
    log.warn({ url }, "A pull request is paused. To go on, run: homeward resume PR");
  }

  function takeBack(
    { id, subjectId, effect }: Parameters<Sender["takeBack"]>[0],
    outcome: Outcome,
  ): void {
    const events = inbox.events.ofDelivery(id);
    inbox.conclude(
      events.map((event) => ({ ...event, generation: event.generation + 1 })),
      outcome,
    );
    inbox.deliveries.discard(id);
    inbox.subjects.saveWakeCount(subjectId, beforeWake(inbox.subjects.get(subjectId), effect));
  }

  async function endOf(delivery: RunningDelivery): Promise<Ending | undefined> {
    const session = sessionOf(delivery);
    if (!daemons.urls.includes(session.daemon ?? "")) return { reason: "unconfirmed" };
    if (daemons.isWaiting(session)) return undefined;
    const reportsTurns = await daemons.has(session.daemon, "session_turn_status");
    if (!reportsTurns) return reportsTurns === false ? { reason: "admitted" } : undefined;
    return outcomeOf(await readTurn(daemons, session, delivery.promptId));
  }

  return {
    ...{ keyOf, holdBack, takeBack },
    layOut: (to, draft) => layOut(draft, (whole) => daemons.writeFile(to, whole)),
    async send(session: Follower, { events, texts, ...prompt }: Prompt): Promise<Sent> {
      const { daemon: daemonUrl, sessionId, cwd = null } = session;
      const [text, ...further] = texts;
      const delivery = inbox.deliveries.open(
        { ...prompt, key: keyOf(events), daemonUrl, sessionId, cwd, text, further, isBegun: false },
        events,
      );
      return finish(delivery, session, await sendPart(delivery, session));
    },
    async settle(delivery: Delivery): Promise<Sent> {
      const session = sessionOf(delivery);
      const sent = await settle(daemons, { ...delivery, session });
      const isStillOwed = delivery.isBegun && sent.outcome === "voided";
      return isStillOwed ? sendAnew(delivery, session) : finish(delivery, session, sent);
    },
    async follow(delivery: RunningDelivery): Promise<void> {
      const outcome = await endOf(delivery);
      if (outcome === undefined) return;
      const { id } = delivery;
      inbox.transaction(() => {
        if (WAITS_FOR_AGENT.includes(outcome.reason)) return takeBack(delivery, outcome);
        const [events, { cameOf }] = [inbox.events.ofDelivery(id), outcome];
        inbox.conclude(events, outcome);
        inbox.deliveries.end(id, cameOf);
        const { details } = inbox.subjects.get(delivery.subjectId);
        const fix = cameOf && newsOfFix(delivery, details, events, cameOf);
        if (fix) postNotice(database, fix, clock.now());
      });
    },
  };
}

const REFUSALS = {
  "queue-full": "queue_full",
  unavailable: "session_unavailable",
  failed: "send_failed",
  gone: "send_failed",
} as const;

/**
 * A pull request, or the public lane as a whole, stops once it has had as many of the hour's prompts
 * as are left. One alone gets half, and there is always some room for the next.
 */
function hasWakeLeft({ all, own }: { all: number; own: number }, perHour: number): boolean {
  const left = perHour - all;
  return left > 0 && own < Math.max(left, LEAST_SHARE);
}

function outcomeOf(turn: TurnEnd): Ending | undefined {
  switch (turn.end) {
    case "pending":
    case "unread":
      return undefined;
    case "answered":
      return turn.pushedPending ? undefined : { reason: "turn_ended", cameOf: describeTurn(turn) };
    case "forgotten":
      return { reason: "unconfirmed" };
    case "failed":
      return turn.hold ? outcomeOfHold(turn.hold) : { reason: "turn_failed", detail: turn.detail };
    case "cancelled":
      return { reason: turn.isWithdrawn ? "withdrawn" : "turn_cancelled", detail: turn.detail };
  }
}
