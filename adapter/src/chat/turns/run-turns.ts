import { hash } from "node:crypto";
import { SECOND_MS } from "@homeward/base";
import type { Failure, Schemas } from "@homeward/sdk";
import type { ChannelContext } from "../../channels/channel.ts";
import type { Daemons, HeldClient, SessionAddress, StoredPrompt } from "../../delivery/daemons.ts";
import {
  readTurn,
  type Sent,
  send,
  setbackOf,
  settle,
  type TurnEnd,
} from "../../delivery/engine.ts";
import { isDue, judgeSetback, type Setback, type Wait } from "../../delivery/retry.ts";
import type { Outbox } from "../outbox/outbox.ts";
import type { Attachments } from "./attachments.ts";
import type { ConversationSettings, TurnSignal } from "./message.ts";
import type { MessageStore, Stage, StoredMessage } from "./message-store.ts";
import type { Route, ThreadStore } from "./thread-store.ts";

const DETACH_RETRY_MS = 5 * SECOND_MS;

/** Where a chat differs from a bare conversation. */
export interface TurnHooks {
  /** If a blank session must not take the place of this thread's lost one: what to do instead. */
  adviceOnLostSession(thread: string): string | undefined;
  /** Runs in the transaction that ends the message. */
  onDead(stored: StoredMessage, reason: string, ending: Ending): void;
}

export type Ending = "failed" | "cancelled";

interface TurnParts {
  messages: MessageStore;
  threads: ThreadStore;
  outbox: Outbox;
  attachments: Attachments;
  signal(stored: StoredMessage, state: TurnSignal["state"]): void;
}

/** Runs a thread's messages in order, one turn at a time, as far as they go without waiting. */
export function createTurnRunner(
  { database, clock, log }: ChannelContext,
  settings: ConversationSettings,
  daemons: Daemons,
  { messages, threads, outbox, attachments, signal }: TurnParts,
  hooks: TurnHooks,
): (thread: string) => Promise<void> {
  const detachWaits = new Map<string, Wait>();

  async function runMessages(thread: string): Promise<void> {
    for (;;) {
      const [head] = messages.unfinished(thread);
      if (head === undefined || !isDue(head.retry, clock.now())) return;
      const hadSession = threads.route(thread) !== undefined;
      const wasRunning = head.stage.state === "running";
      await (head.stage.state === "running" ? followTurn(head, head.stage) : startTurn(head));
      const { state } = (messages.get(head.message.id) ?? head).stage;
      const lostSession = hadSession && threads.route(thread) === undefined;
      if (state === "running" ? wasRunning : !(wasRunning || state === "dead" || lostSession))
        return;
    }
  }

  /** Takes a queued message one step towards a turn: a session, a client, and then the prompt. */
  async function startTurn(stored: StoredMessage): Promise<void> {
    const { thread, stage, message } = stored;
    // A write comes first, so that a full disk cannot start a session on every try.
    messages.save({ ...stored, reason: "Its session is starting." }, clock.now());
    const known = threads.route(thread);
    const sentTo = stage.state === "sending" ? stage.session : undefined;
    const target = sentTo ?? known;
    const woken = await (target ? daemons.resume(target) : daemons.create(settings));
    if (woken.outcome === "gone" && sentTo) {
      return record(stored, sentTo, await settle(daemons, promptOf(stored, sentTo)));
    }
    if (woken.outcome === "gone" && known) return leaveSession(stored, woken);
    if (woken.outcome !== "ok") return setBack(stored, setbackOf(woken));

    const { sessionId, cwd, daemon } = woken.value;
    const session = { sessionId, cwd, daemon };
    const voidedKeys = voidedKeysOf(stored);
    const sending: StoredMessage = { ...stored, stage: { state: "sending", session, voidedKeys } };
    database.transaction(() => {
      if (!known) threads.save(newRoute(settings, thread, message.sender.id, woken.value));
      threads.hold(thread, woken.value);
      messages.save(sending, clock.now());
    });
    const ready = message.attachments?.length ? await handOverFiles(sending, session) : sending;
    record(ready, session, await (sentTo ? settle : send)(daemons, promptOf(ready, session)));
  }

  async function handOverFiles(
    sending: StoredMessage,
    session: SessionAddress,
  ): Promise<StoredMessage> {
    const ready = await attachments.handOver(sending, session);
    database.transaction(() => {
      messages.save(ready, clock.now());
      attachments.forgetUsed();
    });
    return ready;
  }

  function promptOf(stored: StoredMessage, session: SessionAddress): StoredPrompt {
    const { id, prompt } = stored.message;
    const introduces = settings.instructions && !threads.route(stored.thread)?.prompted;
    const voidedKeys = voidedKeysOf(stored);
    // Hashed, because a message's id may be longer than a key can be.
    const identity = JSON.stringify([settings.channel, id, ...(voidedKeys ? [voidedKeys] : [])]);
    return {
      session,
      key: `channel:${hash("sha256", identity)}`,
      text: introduces ? `${settings.instructions}\n\n${prompt}` : prompt,
    };
  }

  function record(sending: StoredMessage, session: SessionAddress, sent: Sent): void {
    const { message, thread, label } = sending;
    const voidedKeys = voidedKeysOf(sending) + Number(sent.outcome === "voided");
    const queued: StoredMessage = { ...sending, stage: { state: "queued", voidedKeys } };
    database.transaction(() => {
      switch (sent.outcome) {
        case "admitted": {
          const route = threads.route(thread);
          if (route) threads.save({ ...route, prompted: true });
          const isFirst = route?.prompted === false;
          const stage = { state: "running", session, promptId: sent.promptId, isFirst } as const;
          messages.save({ message, thread, label, stage }, clock.now());
          return signal(sending, "started");
        }
        case "voided":
          return messages.save({ ...queued, retry: undefined }, clock.now());
        case "refused":
          return setBack(queued, setbackOf(sent.failure));
        case "gone":
          return leaveSession(queued, sent.failure);
        case "unclear":
          return setBack(sending, setbackOf(sent.failure));
        case "lost":
          return die(
            sending,
            `It may have reached a session that is now gone: ${sent.failure.message}`,
          );
      }
    });
  }

  /** The session is gone, and the message certainly never landed there. */
  function leaveSession(queued: StoredMessage, gone: Failure): void {
    const route = threads.route(queued.thread);
    const advice = route?.prompted && hooks.adviceOnLostSession(queued.thread);
    database.transaction(() => {
      if (advice) return die(queued, `Its session is gone: ${gone.message} ${advice}`);
      threads.remove(queued.thread);
      // A daemon that loses each session as soon as it is made must not be asked for ever.
      if (route?.prompted) messages.save(queued, clock.now());
      else setBack(queued, { ...setbackOf(gone), retryAfterMs: 0 });
    });
  }

  /** Asks after a running message's turn, and queues its reply once it has one. */
  async function followTurn(
    stored: StoredMessage,
    { session, promptId, isFirst }: Extract<Stage, { state: "running" }>,
  ): Promise<void> {
    const { message, thread, label, stage } = stored;
    const turn = await readTurn(daemons, session, promptId);
    if (turn.end === "unread") return setBack(stored, setbackOf(turn.failure));
    if (turn.end === "pending") {
      if (stored.retry) messages.save({ message, thread, label, stage }, clock.now());
      return;
    }
    if (turn.end === "failed") {
      // The agent may not have kept a prompt that its model never dealt with, nor its instructions.
      const route = isFirst && turn.hold && threads.routeTo(session.sessionId);
      if (route) threads.save({ ...route, prompted: false });
      return die(stored, whyNoReply(turn), { hold: turn.hold });
    }
    if (turn.end === "cancelled") return die(stored, whyNoReply(turn), { ending: "cancelled" });
    if (turn.end !== "answered") return die(stored, whyNoReply(turn));
    const { sessionId } = session;
    const key = turnKey(sessionId, promptId);
    database.transaction(() => {
      const { address } = message;
      const filesOf = settings.isPublic ? undefined : session;
      outbox.queue({ key, address, text: turn.text, kind: "markdown", label, filesOf });
      const answered = { state: "answered", replyKey: key, sessionId, promptId } as const;
      messages.save({ message, thread, label, stage: answered }, clock.now());
    });
    signal(stored, outbox.isSilent(turn.text) ? "silent" : "completed");
  }

  /**
   * A daemon without `durable` forgets its turns when a session closes, so the newest client is
   * kept for as long as a turn may be in the session. The others would only pin it.
   */
  async function releaseClients(thread: string): Promise<void> {
    const nowMs = clock.now();
    if (!isDue(detachWaits.get(thread), nowMs)) return;
    detachWaits.delete(thread);
    const state = messages.unfinished(thread)[0]?.stage.state;
    const held = threads.held(thread);
    for (const client of state === "sending" || state === "running" ? held.slice(0, -1) : held) {
      const answer = await daemons.detach(client);
      if (answer.outcome === "unavailable") {
        const notBeforeMs = nowMs + (answer.retryAfterMs ?? DETACH_RETRY_MS);
        detachWaits.set(thread, { triedAtMs: nowMs, notBeforeMs });
        return;
      }
      threads.release(client);
    }
  }

  function setBack(stored: StoredMessage, setback: Setback): void {
    const verdict = judgeSetback(stored.retry, setback, clock.now());
    if (verdict.next === "give-up") die(stored, verdict.reason);
    else messages.save({ ...stored, retry: verdict.retry, reason: setback.reason }, clock.now());
  }

  function die(
    stored: StoredMessage,
    reason: string,
    { hold, ending = "failed" }: { hold?: Schemas["Hold"] | undefined; ending?: Ending } = {},
  ): void {
    database.transaction(() => {
      messages.save({ ...stored, stage: { state: "dead", hold }, reason }, clock.now());
      hooks.onDead(stored, reason, ending);
    });
    if (stored.stage.state === "running") signal(stored, ending);
    log.warn({ message: stored.message.id, reason }, "A message could not be answered");
  }

  return async (thread) => {
    await runMessages(thread);
    await releaseClients(thread);
  };
}

export function newRoute(
  settings: ConversationSettings,
  thread: string,
  startedBy: string,
  { sessionId, cwd }: HeldClient,
): Route {
  return { thread, sessionId, cwd, startedBy, prompted: false, configuredCwd: settings.cwd };
}

/** Names a turn's reply, so that it is posted once however we come to learn of it. */
export function turnKey(sessionId: string, promptId: string): string {
  return `turn:${sessionId}:${promptId}`;
}

export function whyNoReply(
  turn: Exclude<TurnEnd, { end: "pending" | "unread" | "answered" }>,
): string {
  if (turn.end === "forgotten") return "The daemon has forgotten its turn, so the reply is lost.";
  const cause = turn.detail ? `: ${turn.detail}` : ".";
  return `The turn ${turn.end === "failed" ? "failed" : "was cancelled"}${cause}`;
}

function voidedKeysOf({ stage }: StoredMessage): number {
  return ("voidedKeys" in stage && stage.voidedKeys) || 0;
}
